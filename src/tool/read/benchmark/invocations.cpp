// Finds what benchmark_model's console says of each invocation.
#include <cmath>
#include <string>
#include <utility>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/printed.hpp"

namespace profwire::tool::benchmark {
namespace {

std::optional<double> number_after(std::string_view line, std::string_view label) {
  if (!take_through(line, label)) return std::nullopt;
  line = trimmed(line);
  const double sign = take_prefix(line, "-") ? -1 : 1;
  const auto number = read_figure(line.substr(0, line.find_first_of(" \t,;(")));
  return number ? std::optional(sign * *number) : std::nullopt;
}

enum class Unit : std::uint8_t { microseconds, milliseconds, megabytes };

// A figure of the results is on the line that has `sign`, behind `label`.
struct ResultFigure {
  std::string_view sign;
  std::string_view label;
  std::optional<double> BenchmarkFigures::*figure;
  Unit unit;
};

constexpr std::string_view tflite_results = "nference timings in us:";
constexpr std::string_view litert2_results = "= BENCHMARK RESULTS =";

constexpr ResultFigure result_figures[] = {
    {tflite_results, "Init:", &BenchmarkFigures::init, Unit::microseconds},
    {tflite_results, "First inference:", &BenchmarkFigures::first_inference, Unit::microseconds},
    {tflite_results, "Warmup (avg):", &BenchmarkFigures::warmup_mean, Unit::microseconds},
    {tflite_results, "Inference (avg):", &BenchmarkFigures::mean, Unit::microseconds},
    {tflite_results, "Warmup:", &BenchmarkFigures::warmup_mean, Unit::microseconds},
    {tflite_results, "Inference:", &BenchmarkFigures::mean, Unit::microseconds},
    {tflite_results, "no stats:", &BenchmarkFigures::mean, Unit::microseconds},
    {"(MB): init=", "init=", &BenchmarkFigures::init_footprint, Unit::megabytes},
    {"(MB): init=", "overall=", &BenchmarkFigures::overall_footprint, Unit::megabytes},
    {"footprint (MB) via", "monitoring:", &BenchmarkFigures::peak_memory, Unit::megabytes},
    // The rest are LiteRT 2's.
    {" ms", "Model initialization:", &BenchmarkFigures::init, Unit::milliseconds},
    {" ms", "Warmup (first):", &BenchmarkFigures::first_inference, Unit::milliseconds},
    {" ms", "Warmup (avg):", &BenchmarkFigures::warmup_mean, Unit::milliseconds},
    {" ms", "Inference (avg):", &BenchmarkFigures::mean, Unit::milliseconds},
    {" ms", "Inference (min):", &BenchmarkFigures::min, Unit::milliseconds},
    {" ms", "Inference (max):", &BenchmarkFigures::max, Unit::milliseconds},
    {"(std):", "Inference (std):", &BenchmarkFigures::stddev, Unit::milliseconds},
    {" MB", "Init footprint:", &BenchmarkFigures::init_footprint, Unit::megabytes},
    {" MB", "Overall footprint:", &BenchmarkFigures::overall_footprint, Unit::megabytes},
    {" MB", "Peak memory:", &BenchmarkFigures::peak_memory, Unit::megabytes},
};

// The results are rounded, and come after the exact figures, so the first value of each is kept.
void read_result(const ResultFigure& result, std::string_view line, BenchmarkFigures& figures) {
  if (figures.*result.figure || !contains(line, result.sign)) return;
  std::optional<double> value = number_after(line, result.label);
  if (!value || (*value < 0 && result.unit != Unit::megabytes)) return;
  if (result.unit == Unit::milliseconds) value = std::round(*value * 1e3);
  if (result.unit == Unit::megabytes) value = std::round(*value * 1024) * 1024;  // of whole KiB
  figures.*result.figure = value;
}

constexpr int warmup_phase = 1;
constexpr int measured_phase = 2;

// Reads a `count=` line. Outside the phases it is of the measured runs if it has their mean.
void read_runs(std::string_view line, int phase, BenchmarkFigures& figures) {
  const std::optional<Timings> runs = timings_of(line);
  if (!runs || figures.runs) return;
  if (phase == measured_phase || figures.mean == runs->mean) {
    figures.runs = static_cast<double>(runs->count);
    if (runs->count == 0) return;
    figures.mean = runs->mean;
    figures.min = runs->min;
    figures.max = runs->max;
    if (runs->count > 1) figures.stddev = number_after(line, " std=").value_or(0);
    figures.median = number_after(line, " median=");
    figures.p5 = number_after(line, " p5=");
    figures.p95 = number_after(line, " p95=");
  } else if (phase == warmup_phase && !figures.warmup_runs) {
    figures.warmup_runs = static_cast<double>(runs->count);
    if (runs->count == 0) return;
    figures.warmup_mean = runs->mean;
    figures.first_inference = runs->first;
  }
}

void read_line(std::string_view line, std::size_t number, Invocation& current) {
  BenchmarkFigures& figures = current.figures;
  if (current.has_results) {
    for (const ResultFigure& result : result_figures) read_result(result, line, figures);
    const std::optional<double> runs = number_after(line, " ms (");
    if (runs >= 0.0 && contains(line, "Warmup (avg):")) figures.warmup_runs = runs;
    if (runs >= 0.0 && contains(line, "Inference (avg):")) figures.runs = runs;
    read_runs(std::exchange(current.last_count_line, {}), 0, figures);
  } else if (timings_of(line) && !contains(line, "s): count=")) {  // not a table's Timings
    current.last_count_line = line;
    read_runs(line, current.phase, figures);
  }
  std::string_view graph = line;
  if (take_through(graph, "Graph: [")) current.graph = graph.substr(0, graph.rfind(']'));
  std::string_view threads = line;
  if (take_through(threads, "Num threads: [")) current.threads = take_until(threads, ']');
  if (contains(line, "Benchmarking failed")) current.failure_line = number;
  if (contains(line, "Dropping ProfileBuffer event")) current.dropping_line = number;
  current.span.last = number;
}

}  // namespace

std::optional<Timings> timings_of(std::string_view line) {
  if (!take_through(line, "count=")) return std::nullopt;
  const std::optional<std::uint64_t> count = take_decimal(line);
  if (!count || *count > UINT32_MAX) return std::nullopt;
  if (starts_with(line, " curr=")) {  // all runs took the same time
    const std::optional<double> time = number_after(line, "=");
    if (!time || *time < 0) return std::nullopt;
    return Timings{*count, *time, *time, *time, *time, !contains(line, "(all same)")};
  }
  if (*count == 0) return Timings();
  const auto mean = number_after(line, " avg=");
  const auto min = number_after(line, " min=");
  const auto max = number_after(line, " max=");
  const auto first = number_after(line, " first=");
  if (!mean || !min || !max || !first || !contains(line, " std=")) return std::nullopt;
  if (*min < 0 || *mean < *min * (1 - six_digits) || *mean > *max * (1 + six_digits)) {
    return std::nullopt;
  }
  return Timings{*count, *mean, *min, *max, *first};
}

std::vector<Invocation> find_invocations(std::string_view text) {
  std::vector<Invocation> all(1);
  for (Lines lines(text); lines.next();) {
    std::string_view line = lines.text();
    if (!lines.has_ending() && !line.empty() && detail::is_digit(line.back())) {
      all.back().unended_line = lines.number();
      line.remove_suffix(last_word(line).size());
    }
    // A paste may lack the start, so a line that cannot belong to this invocation also begins one.
    const bool begins_phase = contains(line, "Running benchmark for ");
    const bool begins_results = contains(line, tflite_results) || contains(line, litert2_results);
    if (contains(line, "STARTING!") || (begins_phase && all.back().phase == measured_phase) ||
        ((begins_phase || begins_results) && all.back().has_results)) {
      all.emplace_back().span.first = lines.number();
    }
    Invocation& current = all.back();
    if (begins_phase) ++current.phase;
    if (begins_results) {
      if (current.phase != measured_phase) current.figures = {};  // either may be the lost one
      current.has_results = true;
      current.is_of_litert2 = contains(line, litert2_results);
    }
    read_line(line, lines.number(), current);
  }
  return all;
}

}  // namespace profwire::tool::benchmark
