// top's gates: --budget limits the mean run, and --deadline the slowest run. Like diff's gates,
// they refuse to judge broken figures.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

// The run and each other signature are judged separately. With --filter, only their matching ops
// count.
class TimeGates {
 public:
  TimeGates(NamedProfile named, const ReportOptions& asked, Diagnostics& diagnostics)
      : named_(named), asked_(asked), diagnostics_(diagnostics) {}

  // Finds the times to judge. If a gate that was asked for cannot judge the profile, this prints
  // the reason and returns false.
  bool prepare();
  // Prints an error for every time that is over its limit.
  // Pre: prepare() returned true.
  ExitStatus judge() const;

 private:
  struct JudgedTime {
    std::string lead_in;  // the message up to the time, such as "the mean run took "
    double time;
    bool is_upper_bound = false;
  };

  struct Check {
    std::string_view flag;
    TimeLimit limit;
    JudgedTime judged;  // converted to the limit's unit
  };

  // Each of these returns why the gate cannot judge the profile, or an empty string if it can.
  std::string add_checks(std::string_view flag, TimeLimit limit);
  std::string find_times(bool is_deadline, std::vector<JudgedTime>& times) const;
  std::string find_time_of_ops(bool is_deadline, const Section& section, double in_breakdowns,
                               std::vector<JudgedTime>& times) const;

  NamedProfile named_;
  const ReportOptions& asked_;
  Diagnostics& diagnostics_;
  std::vector<Check> checks_;
};

}  // namespace profwire::tool
