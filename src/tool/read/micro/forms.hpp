// Finds the tables of each form in which TFLite Micro's events are printed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tool/read/micro/events.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::micro {

// A printed sum of the events next to it.
struct Total {
  enum class Of : std::uint8_t { lines_after, lines_before, either };

  std::size_t line;
  std::uint32_t ticks;
  Of of;
};

struct Flaw {
  std::size_t line;
  std::string text;
};

struct Form {
  std::string_view name;
  Tables tables = {};
  bool has_headers = false;
  bool is_per_tag = false;
  std::vector<Total> totals = {};
  std::vector<Flaw> flaws = {};  // damaged lines, in order
  std::string error = {};        // what to say if no form has a table
};

//   "Event","Tag","Ticks"
//   0,CONV_2D,1234
Form read_event_tables(std::string_view text, Tags& tags);

//   CONV_2D took 1234 ticks (1 ms).
Form read_took_lines(std::string_view text, Tags& tags);

//   CONV_2D took 1234 cycles
//   CONV_2D : cycle_cnt : 1234 cycles
Form read_cycle_lines(std::string_view text, Tags& tags);

//   "Unique Tag","Total ticks across all events with that tag."
//   CONV_2D, 1234
//   "total number of ticks", 1234
Form read_tag_tables(std::string_view text, Tags& tags);

// Joins and marks the tables that add up to a total, and notes the damage of those that should and
// do not. `others` are the totals of another form, which a program may print for the same runs.
void hold_against_totals(Form& form, const std::vector<Total>& others);

// Without ClearEvents(), each table has all that the one before had. This leaves each with only
// what is new, and returns whether that changed any.
bool drop_reprinted_events(Form& form);

}  // namespace profwire::tool::micro
