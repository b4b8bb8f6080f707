// Extracts the measurements of a BenchmarkResult, converted to microseconds and bytes.
#pragma once

#include <optional>

#include <profwire/schemas/benchmark_result.hpp>

namespace profwire::tool::report {

// A figure is empty if its field is unset, is not a usable number, or holds a placeholder for "not
// measured".
struct ResultFigures {
  std::optional<double> runs, mean, stddev, min, max, median, p5, p95;
  std::optional<double> warmup_runs, warmup_mean, first_inference;
  std::optional<double> init;
  std::optional<double> init_footprint, overall_footprint;  // negative if the process shrank
  std::optional<double> peak_memory;
  bool has_unusable = false;  // whether a figure was left out for being unusable
};

ResultFigures figures_of(const tflite_benchmark::BenchmarkResult& result);

}  // namespace profwire::tool::report
