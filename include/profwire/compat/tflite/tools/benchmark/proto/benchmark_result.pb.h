// Stands in for the header that protoc makes of LiteRT's benchmark_result.proto.
#pragma once

#include <profwire/compat/detail/accessors.hpp>
#include <profwire/schemas/benchmark_result.hpp>

namespace tflite::tools::benchmark {
PROFWIRE_DETAIL_BEGIN_CLASSES

class PROFWIRE_DETAIL_STAND_IN LatencyMetrics final
    : public profwire::detail::compat::StandIn<LatencyMetrics,
                                               profwire::tflite_benchmark::LatencyMetrics> {
  PROFWIRE_DETAIL_MESSAGE(LatencyMetrics);
  PROFWIRE_DETAIL_NUMBER(float, avg_ms, AvgMs, 1);
  PROFWIRE_DETAIL_NUMBER(float, min_ms, MinMs, 2);
  PROFWIRE_DETAIL_NUMBER(float, max_ms, MaxMs, 3);
  PROFWIRE_DETAIL_NUMBER(float, stddev_ms, StddevMs, 4);
  PROFWIRE_DETAIL_NUMBER(float, median_ms, MedianMs, 5);
  PROFWIRE_DETAIL_NUMBER(float, p5_ms, P5Ms, 6);
  PROFWIRE_DETAIL_NUMBER(float, p95_ms, P95Ms, 7);
  PROFWIRE_DETAIL_NUMBER(float, init_ms, InitMs, 8);
  PROFWIRE_DETAIL_NUMBER(float, first_inference_ms, FirstInferenceMs, 9);
  PROFWIRE_DETAIL_NUMBER(float, average_warm_up_ms, AverageWarmUpMs, 10);
};

class PROFWIRE_DETAIL_STAND_IN MemoryMetrics final
    : public profwire::detail::compat::StandIn<MemoryMetrics,
                                               profwire::tflite_benchmark::MemoryMetrics> {
  PROFWIRE_DETAIL_MESSAGE(MemoryMetrics);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, init_footprint_kb, InitFootprintKb, 1);
  PROFWIRE_DETAIL_NUMBER(std::int64_t, overall_footprint_kb, OverallFootprintKb, 2);
  PROFWIRE_DETAIL_NUMBER(float, peak_mem_mb, PeakMemMb, 3);
};

class PROFWIRE_DETAIL_STAND_IN MiscMetrics final
    : public profwire::detail::compat::StandIn<MiscMetrics,
                                               profwire::tflite_benchmark::MiscMetrics> {
  PROFWIRE_DETAIL_MESSAGE(MiscMetrics);
  PROFWIRE_DETAIL_NUMBER(float, model_size_mb, ModelSizeMb, 1);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, num_runs, NumRuns, 2);
  PROFWIRE_DETAIL_NUMBER(std::int32_t, num_warmup_runs, NumWarmupRuns, 3);
  PROFWIRE_DETAIL_NUMBER(float, model_throughput_in_mb_per_sec, ModelThroughputInMbPerSec, 4);
};

class PROFWIRE_DETAIL_STAND_IN BenchmarkResult final
    : public profwire::detail::compat::StandIn<BenchmarkResult,
                                               profwire::tflite_benchmark::BenchmarkResult> {
  PROFWIRE_DETAIL_MESSAGE(BenchmarkResult);
  PROFWIRE_DETAIL_STRING(name, Name, 1);
  PROFWIRE_DETAIL_SUBMESSAGE(LatencyMetrics, latency_metrics, LatencyMetrics, 2);
  PROFWIRE_DETAIL_SUBMESSAGE(MemoryMetrics, memory_metrics, MemoryMetrics, 3);
  PROFWIRE_DETAIL_SUBMESSAGE(MiscMetrics, misc_metrics, MiscMetrics, 4);
};

PROFWIRE_DETAIL_END_CLASSES
}  // namespace tflite::tools::benchmark
