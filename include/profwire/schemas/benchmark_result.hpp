// LiteRT's benchmark_result.proto: the latency and memory of a whole model.
#pragma once

#include <profwire/codec/equal.hpp>
#include <profwire/fields/declare.hpp>
#include <profwire/fields/print.hpp>

namespace profwire::tflite_benchmark {

using profwire::operator==;
using profwire::operator!=;
using profwire::operator<<;

// Wall-clock times. The first seven are over the measured runs, which come after the warm-up.
struct LatencyMetrics {
  Optional<float> avg_ms;
  Optional<float> min_ms;
  Optional<float> max_ms;
  Optional<float> stddev_ms;
  Optional<float> median_ms;
  Optional<float> p5_ms;
  Optional<float> p95_ms;
  Optional<float> init_ms;
  Optional<float> first_inference_ms;
  Optional<float> average_warm_up_ms;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<LatencyMetrics>) {
  using M = LatencyMetrics;
  return proto2("tflite.tools.benchmark.LatencyMetrics",
                field<1, &M::avg_ms>("avg_ms"),
                field<2, &M::min_ms>("min_ms"),
                field<3, &M::max_ms>("max_ms"),
                field<4, &M::stddev_ms>("stddev_ms"),
                field<5, &M::median_ms>("median_ms"),
                field<6, &M::p5_ms>("p5_ms"),
                field<7, &M::p95_ms>("p95_ms"),
                field<8, &M::init_ms>("init_ms"),
                field<9, &M::first_inference_ms>("first_inference_ms"),
                field<10, &M::average_warm_up_ms>("average_warm_up_ms"));
}

// A footprint is how much the process has grown since it began to load the model, in KiB. The peak
// is that of the whole process, in MiB.
struct MemoryMetrics {
  Optional<std::int64_t> init_footprint_kb;
  Optional<std::int64_t> overall_footprint_kb;
  Optional<float> peak_mem_mb;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<MemoryMetrics>) {
  using M = MemoryMetrics;
  return proto2("tflite.tools.benchmark.MemoryMetrics",
                field<1, &M::init_footprint_kb>("init_footprint_kb"),
                field<2, &M::overall_footprint_kb>("overall_footprint_kb"),
                field<3, &M::peak_mem_mb>("peak_mem_mb"));
}

struct MiscMetrics {
  Optional<float> model_size_mb;
  Optional<std::int32_t> num_runs;
  Optional<std::int32_t> num_warmup_runs;
  Optional<float> model_throughput_in_mb_per_sec;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<MiscMetrics>) {
  using M = MiscMetrics;
  return proto2("tflite.tools.benchmark.MiscMetrics",
                field<1, &M::model_size_mb>("model_size_mb"),
                field<2, &M::num_runs>("num_runs"),
                field<3, &M::num_warmup_runs>("num_warmup_runs"),
                field<4, &M::model_throughput_in_mb_per_sec>("model_throughput_in_mb_per_sec"));
}

struct BenchmarkResult {
  Optional<Str> name;
  Box<LatencyMetrics> latency_metrics;
  Box<MemoryMetrics> memory_metrics;
  Box<MiscMetrics> misc_metrics;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<BenchmarkResult>) {
  using M = BenchmarkResult;
  return proto2("tflite.tools.benchmark.BenchmarkResult",
                field<1, &M::name>("name"),
                field<2, &M::latency_metrics>("latency_metrics"),
                field<3, &M::memory_metrics>("memory_metrics"),
                field<4, &M::misc_metrics>("misc_metrics"));
}

}  // namespace profwire::tflite_benchmark
