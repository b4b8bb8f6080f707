// --fail-above and --fail-op-above. A gate fails closed: a benchmark that broke must not pass as
// one that got faster.
#pragma once

#include "tool/common/diagnostics.hpp"
#include "tool/report/diff/compare.hpp"
#include "tool/report/read/read.hpp"

namespace profwire::tool::report {

// Each method says why, unless it returns ExitStatus::done.
class GrowthGates {
 public:
  // Pre: one of the two is asked for.
  GrowthGates(const ReportOptions& asked, NamedProfile before, NamedProfile after,
              Diagnostics& diagnostics)
      : asked_(asked), before_(before), after_(after), diagnostics_(diagnostics) {}

  // Whether both profiles are whole.
  ExitStatus check_profiles() const;
  // Whether their figures for this metric are all there. `was_asked` is for --metric.
  ExitStatus check_metric(Metric metric, bool was_asked) const;
  // Names all that failed.
  ExitStatus judge(const Comparison& comparison) const;

 private:
  ExitStatus refuse(const NamedProfile& named, const std::string& reason) const;
  // False if it grew by too much, which is then said.
  bool passes(const std::string& name, const Change& change, const Unit& unit,
              std::string_view flag, double limit_percent) const;
  bool totals_pass(const Comparison& comparison) const;
  bool ops_pass(const Comparison& shown) const;
  ExitStatus check_nothing_is_missing(const Comparison& comparison) const;

  const ReportOptions& asked_;
  NamedProfile before_;
  NamedProfile after_;
  Diagnostics& diagnostics_;
};

}  // namespace profwire::tool::report
