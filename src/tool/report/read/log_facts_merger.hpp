// What several consoles say beside their rows, as one.
#pragma once

#include <cstdint>
#include <optional>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

class LogFactsMerger {
 public:
  void add(const Profile& profile);
  // Pre: add() has been called.
  void write_to(Profile& profile, Doubts& doubts) const;

 private:
  void add_whole_run(const WholeRun& next);
  void add_benchmark_runs(const BenchmarkRuns& next);

  std::optional<LogFacts> log_;
  std::optional<BenchmarkRuns> benchmark_runs_;
  std::optional<std::uint64_t> tick_hz_;  // 0 unless all have the same
  std::optional<WholeRun> whole_run_;
  bool lacks_whole_run_ = false;
};

}  // namespace profwire::tool::report
