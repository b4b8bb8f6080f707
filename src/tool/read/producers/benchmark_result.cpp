// Reads a BenchmarkResult, which has the latency and memory of a whole model.
#include <charconv>
#include <cmath>
#include <cstdint>
#include <iterator>
#include <string>

#include "tool/read/console/lines.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

// Multiplying would expose the float's rounding error: 0.0634 ms would become 63.40000033 µs. This
// prints the float's shortest digits and parses "0.0634e3" instead, which gives 63.4.
// Pre: `milliseconds` is finite and not negative.
double milliseconds_to_microseconds(float milliseconds) {
  char digits[64];
  const auto printed =
      std::to_chars(digits, std::end(digits), milliseconds, std::chars_format::fixed);
  return read_decimal(std::string(digits, printed.ptr) + "e3", ' ').value_or(0);
}

}  // namespace

void read_message(const tflite_benchmark::BenchmarkResult& message, const ReadHints&,
                  Profile& profile) {
  bool has_unusable = false;
  const auto usable = [&has_unusable](auto field) -> std::optional<double> {
    if (!field) return std::nullopt;
    if (is_usable(static_cast<double>(*field))) return std::fabs(static_cast<double>(*field));
    has_unusable = true;
    return std::nullopt;
  };
  const auto time = [&usable](Optional<float> field) -> std::optional<double> {
    if (!usable(field)) return std::nullopt;
    return milliseconds_to_microseconds(std::fabs(*field));  // fabs turns -0 into 0
  };
  const auto footprint = [](Optional<std::int64_t> kib) {
    return kib ? std::optional(1024 * static_cast<double>(*kib)) : std::nullopt;
  };

  // For a phase with no runs, benchmark_model writes zeros and the limits of int64.
  BenchmarkFigures figures;
  const tflite_benchmark::LatencyMetrics& latency = *message.latency_metrics;
  figures.runs = usable(message.misc_metrics->num_runs);
  if (figures.runs != 0.0) {
    figures.mean = time(latency.avg_ms);
    if (figures.runs != 1.0) figures.stddev = time(latency.stddev_ms);
    figures.min = time(latency.min_ms);
    figures.max = time(latency.max_ms);
    figures.median = time(latency.median_ms);
    figures.p5 = time(latency.p5_ms);
    figures.p95 = time(latency.p95_ms);
  }
  figures.warmup_runs = usable(message.misc_metrics->num_warmup_runs);
  if (figures.warmup_runs != 0.0) {
    figures.warmup_mean = time(latency.average_warm_up_ms);
    figures.first_inference = time(latency.first_inference_ms);
  }
  figures.init = time(latency.init_ms);

  const tflite_benchmark::MemoryMetrics& memory = *message.memory_metrics;
  figures.init_footprint = footprint(memory.init_footprint_kb);
  figures.overall_footprint = footprint(memory.overall_footprint_kb);
  // benchmark_model writes -1 for a peak that it did not measure.
  const auto mib = *memory.peak_mem_mb <= 0 ? std::nullopt : usable(memory.peak_mem_mb);
  if (mib) figures.peak_memory = std::round(*mib * 0x1p20);

  profile.source = "benchmark_model's result";
  profile.model_name = *message.name;
  set_whole_model(figures, profile);
  if (!has_unusable) return;
  profile.doubts.emplace_back("left out the figures that are negative, infinite or not a number");
}

}  // namespace profwire::tool
