// Units: how a figure is shown, the JSON and CSV keys that hold it, and the change from ticks.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Returns the name that --metric accepts.
std::string_view metric_name(Metric metric);

// A metric, and what it is counted in.
struct Unit {
  Metric metric = Metric::time;
  bool time_is_ticks = false;

  bool is_ticks() const { return metric == Metric::time && time_is_ticks; }

  // Makes "total_us" of "total".
  std::string key(std::string_view start) const;
  // The key of a row's figure, such as "time_us" or "flops".
  std::string row_key() const;
  std::string heading() const;

  // Formats a figure for a table: three significant digits, and a unit padded to a fixed width.
  std::string cell(double figure) const;
  // Formats a figure for a sentence: "14.554 ms", "1,204 ticks" or "25.557 M parameters".
  std::string phrase(double figure, int digits = 5) const;
  // The same without the noun: "25.557 M".
  std::string bare_phrase(double figure, int digits) const;
};

// Multiplying before dividing keeps the result exact wherever a double can hold it.
inline double ticks_to_microseconds(double ticks, std::uint64_t tick_hz) {
  return ticks * 1e6 / static_cast<double>(tick_hz);
}

// Converts ticks whose rate is known, and leaves any other profile as it is.
void convert_to_microseconds(Profile& profile);

// Rounds as the writer of TFLite's message does: each op's sum over all runs, and its single calls.
// Pre: the times are in microseconds.
void round_to_microseconds(Profile& profile);

}  // namespace profwire::tool
