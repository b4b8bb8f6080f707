// diff's gates: --fail-above limits the growth of the total, and --fail-op-above that of each op.
// They refuse to judge broken figures, so that a benchmark that broke cannot pass as one that got
// faster.
#pragma once

#include "tool/io/diagnostics.hpp"
#include "tool/profile/compare.hpp"

namespace profwire::tool {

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
  NamedProfile before_;
  NamedProfile after_;
  std::string_view model_;
  Diagnostics& diagnostics_;
};

}  // namespace profwire::tool
