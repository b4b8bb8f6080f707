// The facts that a console log gives about a profile, and that BenchmarkProfilingData has no field
// for.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace profwire::tool {

// The value of LogFacts::units_per_second for times in microseconds.
inline constexpr std::uint64_t in_microseconds = 1'000'000;

// What a device measured from begin_run() to end_run(), in ticks.
struct RunTicks {
  std::uint64_t count = 0;
  std::uint64_t sum = 0;
  std::uint64_t shortest = 0;
  std::uint64_t longest = 0;
  bool holds_all_ops = false;  // every run was ended after its last event, and none was dropped
};

// The times of whole runs, which benchmark_model prints on the console before its profile of ops.
struct BenchmarkRuns {
  std::uint64_t count = 0;
  double mean_us = 0;
  double max_us = 0;
};

struct LogFacts {
  bool is_from_device = true;   // false if the log is benchmark_model's
  std::uint64_t run_count = 0;  // 0 when the log does not say
  std::uint64_t dropped_events = 0;
  std::uint64_t tick_hz = 0;  // the device's, or else --tick-hz; 0 when unknown or not needed

  // The unit of the message's "microseconds" fields. They hold whatever the log counts in, so that
  // nothing is rounded before it is added up. It is 0 for ticks at an unknown rate.
  std::uint64_t units_per_second = 0;

  std::optional<std::uint64_t> arena_bytes;  // how much of TFLite Micro's tensor arena is used
  std::optional<RunTicks> run_ticks;
  // The sum of the ops in the slowest run, in the log's unit.
  std::optional<double> slowest_run;
  // The same sum for each run. Only TFLite Micro's tables give these, and only --dump all uses
  // them.
  std::vector<double> run_times;

  // These are set for a log of one run with no total, where lost lines at that end would go
  // unnoticed.
  bool may_lack_its_start = false;
  bool may_lack_its_end = false;

  // Whether the message's times are a device's ticks, at a known or an unknown rate.
  bool has_ticks() const {
    return is_from_device && (units_per_second == 0 || units_per_second == tick_hz);
  }

  // Whether a device's ticks have become whole microseconds, as in a dump of release 1.0.
  bool is_rounded() const {
    return units_per_second == in_microseconds && tick_hz != 0 && tick_hz != in_microseconds;
  }
};

}  // namespace profwire::tool
