// What a console log tells that a BenchmarkProfilingData has no field for.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace profwire::tool {

inline constexpr std::uint64_t in_microseconds = 1'000'000;

// What a device measured from begin_run() to end_run(), in ticks.
struct RunTicks {
  std::uint64_t count = 0;
  std::uint64_t sum = 0;
  std::uint64_t shortest = 0;
  std::uint64_t longest = 0;
  bool holds_all_ops = false;  // every run was ended after its last event, and none was dropped
};

// What benchmark_model's console says of the whole runs, ahead of its profile of their ops.
struct BenchmarkRuns {
  std::uint64_t count = 0;
  double mean_us = 0;
  double most_us = 0;
};

struct LogFacts {
  bool is_from_device = true;   // or else from benchmark_model
  std::uint64_t run_count = 0;  // 0 when the log does not say
  std::uint64_t dropped_events = 0;
  std::uint64_t tick_hz = 0;  // the device's, or else --tick-hz; 0 when unknown or not needed

  // So that nothing is rounded before it is added up, the message's "microseconds" are whatever the
  // log counts in. 0 for ticks at an unknown rate.
  std::uint64_t units_per_second = 0;

  std::optional<std::uint64_t> arena_bytes;  // that TFLite Micro has used of its tensor arena
  std::optional<RunTicks> run_ticks;
  std::optional<BenchmarkRuns> benchmark_runs;
  // Sums of the ops, in the log's units. Those of TFLite Micro's tables are kept for --dump all.
  std::optional<double> slowest_run;
  std::vector<double> run_times;

  // For a log of one run with no total, where nothing shows that the run is all there.
  bool may_lack_its_start = false;
  bool may_lack_its_end = false;

  bool has_ticks() const {
    return is_from_device && (units_per_second == 0 || units_per_second == tick_hz);
  }

  // Whether a device's ticks have become whole microseconds, as in a dump of release 1.0.
  bool is_rounded() const {
    return units_per_second == in_microseconds && tick_hz != 0 && tick_hz != in_microseconds;
  }
};

}  // namespace profwire::tool
