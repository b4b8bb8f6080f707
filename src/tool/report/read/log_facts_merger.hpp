// Merges what several console logs say besides their rows (whole runs, dropped events, the arena
// and the tick rate) for the profile that is their mean.
#pragma once

#include <cstdint>
#include <optional>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

class LogFactsMerger {
 public:
  void add(const Profile& profile);
  // Stores the merged facts in `profile`, and adds a doubt if only some logs timed their whole
  // runs.
  // Pre: add() has been called.
  void write_to(Profile& profile, Doubts& doubts) const;

 private:
  void add_whole_run(const WholeRun& next);
  void add_benchmark_runs(const BenchmarkRuns& next);

  std::optional<LogFacts> log_;
  std::optional<BenchmarkRuns> benchmark_runs_;
  std::optional<std::uint64_t> tick_hz_;  // 0 unless all the profiles have the same rate
  std::optional<WholeRun> whole_run_;
  bool lacks_whole_run_ = false;
};

}  // namespace profwire::tool::report
