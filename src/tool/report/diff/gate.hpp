// --fail-above. A gate fails closed: a benchmark that broke must not pass as one that got faster.
#pragma once

#include "tool/common/diagnostics.hpp"
#include "tool/report/diff/compare.hpp"
#include "tool/report/read/read.hpp"

namespace profwire::tool::report {

// Each method says why, unless it returns ExitStatus::done.
class Gate {
 public:
  Gate(double limit_percent, NamedProfile before, NamedProfile after, Diagnostics& diagnostics)
      : limit_percent_(limit_percent), before_(before), after_(after), diagnostics_(diagnostics) {}

  // Whether both profiles are whole.
  ExitStatus admit_profiles() const;
  // Whether their figures for this metric are all there. `was_asked` is for --metric.
  ExitStatus admit_metric(Metric metric, bool was_asked) const;
  // The run and each other signature, by itself.
  ExitStatus judge(const Comparison& comparison) const;

 private:
  ExitStatus refuse(const NamedProfile& named, const std::string& reason) const;
  ExitStatus check_what_is_gone(const Comparison& comparison) const;

  double limit_percent_;
  NamedProfile before_;
  NamedProfile after_;
  Diagnostics& diagnostics_;
};

}  // namespace profwire::tool::report
