// A metric's figures with their units, in words and as keys.
#pragma once

#include <string>
#include <string_view>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

// As the flags spell them.
std::string_view metric_name(Metric metric);
std::string_view grouping_name(Grouping by);

// A metric, and what it is counted in.
struct Unit {
  Metric metric = Metric::time;
  bool time_is_ticks = false;

  bool is_ticks() const { return metric == Metric::time && time_is_ticks; }

  // "time_us" and "total_us", or "flops" and "total_flops".
  std::string_view row_key() const;
  std::string_view total_key() const;
  // Ends the other keys that hold such a figure: "us", as in "change_us".
  std::string_view key_suffix() const;
  std::string_view heading() const;

  // For a column that heading() stands over: three digits, and the unit padded to one width.
  std::string cell(double figure) const;
  // For a sentence: "14.554 ms", "1,204 ticks", "25.557 M parameters".
  std::string phrase(double figure, int digits = 5) const;
  // "14,553.8 µs"; empty where that would add nothing to phrase().
  std::string in_full(double figure) const;
};

}  // namespace profwire::tool::report
