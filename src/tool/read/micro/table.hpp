// The data that all three forms of TFLite Micro's profiler are read into, and the terms for it.
//
// An event is one timed section, with a tag as its name. The interpreter records one for each op
// and tags it with the op's type. A user event is one that the program recorded itself. A table is
// what one call of the profiler printed, and usually holds one run (one Invoke()) of the model.
// Other output is whatever else went to the console.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tool/read/console/lines.hpp"

namespace profwire::tool::logs {

// An event that was begun but never ended is printed with this many ticks.
inline constexpr std::uint32_t never_ended_ticks = UINT32_MAX;

struct Event {
  std::string tag;
  std::uint64_t time = 0;  // in its table's unit; 0 if it never ended
  bool never_ended = false;
  std::size_t line = 0;

  bool is_same_as(const Event& other) const { return time == other.time && tag == other.tag; }
};

using Events = std::vector<Event>;
using Tags = std::vector<std::string_view>;

struct MicroTable {
  std::size_t first_line = 0;
  std::size_t last_line = 0;
  Events events = {};
  std::uint64_t units_per_second = 0;  // 0 for ticks

  std::string fault = {};   // why it cannot be used; empty if it can
  std::string damage = {};  // why its figures may be wrong, though they can be shown
  std::string guess = {};   // what was assumed in reading it
  bool is_run = true;       // false if it held only events that are not ops, such as set-up
  // Whether a line such as `Run(1) took 6312 ticks (0 ms)` precedes it, which proves that the table
  // is exactly one run.
  bool has_benchmark_total = false;

  bool is_usable() const { return is_run && fault.empty() && !events.empty(); }
  // The first fault is kept, since later ones tend to follow from it.
  void set_fault(const std::string& text) {
    if (fault.empty()) fault = text;
  }
};

inline bool has_same_tag(const Event& a, const Event& b) { return a.tag == b.tag; }

inline std::uint64_t sum_of(const Events& events) {
  std::uint64_t sum = 0;
  for (const Event& event : events) sum += event.time;
  return sum;
}

inline std::vector<MicroTable*> usable_tables(std::vector<MicroTable>& tables) {
  std::vector<MicroTable*> usable;
  for (MicroTable& table : tables) {
    if (table.is_usable()) usable.push_back(&table);
  }
  return usable;
}

inline std::string name_of(const MicroTable& table) {
  return table_at(table.first_line, table.last_line);
}

inline bool any_has_benchmark_total(const std::vector<MicroTable>& tables) {
  return std::any_of(tables.begin(), tables.end(), [](const MicroTable& table) {
    return table.has_benchmark_total;
  });
}

// A line of the log that is not blank.
struct LogLine {
  std::string_view text;
  std::size_t number;  // as an editor shows it
  // Counts only the lines that are not blank, from 1. Two lines are adjacent if their ordinals
  // differ by one, which holds in a double-spaced log too.
  std::size_t ordinal;
  bool may_be_cut;  // it is the log's last line, and has no line end
};

}  // namespace profwire::tool::logs
