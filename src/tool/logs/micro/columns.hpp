// The column of a CSV table that holds the times. Vendors rename it, and add others beside it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "tool/logs/cells.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

struct TimeColumn {
  std::size_t column = 0;
  std::uint32_t nanoseconds = 0;  // in its unit; 0 for ticks and cycles

  // Of the events that are read from it: ticks, or else nanoseconds.
  std::uint64_t units_per_second() const { return nanoseconds == 0 ? 0 : 1'000'000'000; }

  // Sets the event's time. False if the cell holds none.
  bool read(std::string_view cell, char separator, Event& event) const;
};

// The finest of those that `names` has from `first` on. They are in lower case. Nothing if there is
// none, or if two have an equal claim.
std::optional<TimeColumn> find_time_column(const Cells& names, std::size_t first);

// Removes a count of ticks from the front of `text`, and sets the event's time.
bool take_ticks(std::string_view& text, Event& event);

// Whether the cell is what a printf leaves of a format that it lacks, and the fault for that.
bool is_unexpanded_format(std::string_view cell);
std::string unexpanded_format_fault(std::string_view cell, std::size_t line);

}  // namespace profwire::tool::logs
