// The gates of top and diff. They refuse to judge broken figures, so that a benchmark that broke
// cannot pass as one that is fast.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/compare.hpp"

namespace profwire::tool {

// --budget limits the mean run, --deadline the slowest run, and --arena-budget the arena. This
// collects the verdicts on any number of profiles, which are printed after the report.
class TopGates {
 public:
  explicit TopGates(const ReportOptions& asked) : asked_(asked) {}

  bool are_set() const { return asked_.budget || asked_.deadline || asked_.arena_budget; }

  // The run and each other signature are judged separately. With --filter, only their matching ops
  // count. `name` is that of the profile's file or dump. These do nothing unless a gate is set.
  void judge(const std::string& name, const Profile& profile);
  void judge_arena(const std::string& name, std::optional<std::uint64_t> bytes);
  void refuse(const std::string& name, const std::string& reason);

  std::size_t refusal_count() const { return refusals_.size(); }
  // A figure that is over its limit counts for more than one that could not be judged.
  ExitStatus status() const;
  // Prints an error for everything that failed, and returns status().
  ExitStatus print(Diagnostics& diagnostics) const;

 private:
  struct Remark {
    std::string name, text;
  };

  void judge_time(const std::string& name, const Profile& profile, bool is_deadline);

  const ReportOptions& asked_;
  std::vector<Remark> failures_, refusals_;
  // These two are the same for one profile after another, so only the last is kept.
  Remark note_, warning_;
};

// --fail-above limits the growth of the total, and --fail-op-above that of each op.
// A method that returns anything but ExitStatus::done has printed the reason.
class GrowthGates {
 public:
  // Pre: at least one of the two flags is given. `model` goes in front of the messages about
  // growth, and may be empty.
  GrowthGates(const ReportOptions& asked, NamedProfile before, NamedProfile after,
              std::string_view model, Diagnostics& diagnostics)
      : asked_(asked), before_(before), after_(after), model_(model), diagnostics_(diagnostics) {}

  // Checks that both profiles have runs and no doubts.
  ExitStatus check_profiles() const;
  // Checks that both profiles have usable figures for the metric. `was_asked` says that --metric
  // chose it; without that, a profile with times is not judged against one with none.
  ExitStatus check_metric(Metric metric, bool was_asked) const;
  // Prints an error for every total and op that grew too much.
  ExitStatus judge(const Comparison& comparison) const;

 private:
  ExitStatus refuse(const NamedProfile& named, const std::string& reason) const;
  // Prints an error and returns false if `change` grew by more than the limit.
  bool passes(const std::string& name, const Change& change, const Unit& unit, bool is_op) const;
  bool totals_pass(const Comparison& comparison) const;
  ExitStatus judge_ops(const Comparison& comparison) const;
  std::string what_is_missing(const Comparison& comparison) const;

  const ReportOptions& asked_;
  NamedProfile before_, after_;
  std::string_view model_;
  Diagnostics& diagnostics_;
};

}  // namespace profwire::tool
