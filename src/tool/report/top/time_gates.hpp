// --budget and --deadline. Like diff's gates, they do not pass figures that are broken.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/report/read/read.hpp"

namespace profwire::tool::report {

// The run and each other signature are judged by themselves; with --filter, their matching ops.
class TimeGates {
 public:
  TimeGates(NamedProfile named, const ReportOptions& asked, Diagnostics& diagnostics)
      : named_(named), asked_(asked), diagnostics_(diagnostics) {}

  // False, with the reason said, if a gate that was asked for cannot judge the profile.
  bool prepare();
  // Names all that failed. Pre: admit() was true.
  ExitStatus judge() const;

 private:
  // A time that a gate judges.
  struct JudgedTime {
    std::string lead_in;  // that go before it, such as "the mean run took "
    double time;
    bool is_upper_bound = false;
  };

  struct Check {
    std::string_view flag;
    TimeLimit limit;
    JudgedTime judged;  // in the limit's unit
  };

  // These return why the gate cannot judge, or nothing.
  std::string add_checks(std::string_view flag, TimeLimit limit);
  std::string find_times(bool is_deadline, std::vector<JudgedTime>& times) const;
  std::string find_time_of_ops(bool is_deadline, const Section& section, double in_breakdowns,
                               std::vector<JudgedTime>& times) const;

  NamedProfile named_;
  const ReportOptions& asked_;
  Diagnostics& diagnostics_;
  std::vector<Check> checks_;
};

}  // namespace profwire::tool::report
