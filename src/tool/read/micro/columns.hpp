// Finds and reads the time column of a CSV table. Vendors rename that column and add others:
//
//   "Event","Tag","Ticks"
//   Event,Tag,MACs,Ticks %,Ticks
//   Event,Tag,cycles,Time (us)
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tool/read/console/cells.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

struct TimeColumn {
  std::size_t column = 0;         // counted from the `first` that find_time_column() was given
  std::uint32_t nanoseconds = 0;  // the length of the column's unit; 0 for ticks and cycles

  // The unit of the times that read() gives: nanoseconds, or 0 for ticks.
  std::uint64_t units_per_second() const { return nanoseconds == 0 ? 0 : 1'000'000'000; }

  // Sets the event's time. Returns false if the cell does not hold a time.
  bool read(std::string_view cell, char separator, Event& event) const;
};

// Picks the best time column among the lower-case `names` from `first` on. Returns nothing if there
// is none, or if two are equally good, as "cpu ticks" and "npu ticks" are.
std::optional<TimeColumn> find_time_column(const RowCells& names, std::size_t first);

// Removes a tick count from the front of `text` and sets the event's time. Returns false if there
// is no 32-bit number there.
bool take_ticks(std::string_view& text, Event& event);

// A minimal printf prints the letters of a format that it does not support, as in `0,ADD,lu`. These
// recognise such a cell, and give the fault for it.
bool is_unexpanded_format(std::string_view cell);
std::string unexpanded_format_fault(std::string_view cell, std::size_t line);

}  // namespace profwire::tool::logs
