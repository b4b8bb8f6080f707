// Formats a metric's figures with their units, and names the JSON and CSV keys that hold them.
#pragma once

#include <string>
#include <string_view>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// These return the names that --metric and --by accept.
std::string_view metric_name(Metric metric);
std::string_view grouping_name(Grouping by);

// A metric, and what it is counted in.
struct Unit {
  Metric metric = Metric::time;
  bool time_is_ticks = false;

  bool is_ticks() const { return metric == Metric::time && time_is_ticks; }

  // The keys of a row's figure and of a total, such as "time_us" and "total_us".
  std::string_view row_key() const;
  std::string_view total_key() const;
  // The end of any other key that holds such a figure: "us", as in "change_us".
  std::string_view key_suffix() const;
  std::string_view heading() const;

  // Formats a figure for a table: three significant digits, and a unit padded to a fixed width.
  std::string cell(double figure) const;
  // Formats a figure for a sentence: "14.554 ms", "1,204 ticks" or "25.557 M parameters".
  std::string phrase(double figure, int digits = 5) const;
  // The same without the noun: "25.557 M".
  std::string bare_phrase(double figure, int digits) const;
  // Formats a figure in its base unit, as in "14,553.8 µs". The result is empty where that would
  // add nothing to phrase().
  std::string in_full(double figure) const;
};

}  // namespace profwire::tool
