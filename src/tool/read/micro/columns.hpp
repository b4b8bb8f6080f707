// Finds the column of times in a header, and reads the times.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tool/read/console/cells.hpp"
#include "tool/read/micro/events.hpp"

namespace profwire::tool::micro {

struct TimeColumn {
  std::size_t column = 0;
  std::uint32_t nanoseconds = 0;  // in one unit; 0 for ticks or cycles

  bool read(std::string_view cell, char separator, Event& event) const;
};

// `names` are in lower case, and the column counts from `first`. Returns nothing if no name has a
// unit of time, or if two have an equal claim.
std::optional<TimeColumn> find_time_column(const RowCells& names, std::size_t first);

// Removes a 32-bit count of ticks from the start of `text`.
bool take_ticks(std::string_view& text, Event& event);

// Whether the cell is what a small printf leaves of a format that it lacks, such as `lu`.
bool is_unexpanded_format(std::string_view cell);
std::string unexpanded_format_fault(std::string_view cell, std::size_t line);

inline std::string unended_line_flaw(std::size_t line) {
  return log_line(line) + " has no line end, so its number may be cut off";
}

}  // namespace profwire::tool::micro
