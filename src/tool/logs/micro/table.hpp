// What TFLite Micro's profiler printed in one call.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tool/logs/lines.hpp"

namespace profwire::tool::logs {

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

  std::string fault = {};            // why it cannot be used; empty if it can
  std::string damage = {};           // why it may be wrong, though it can be shown
  std::string guess = {};            // what was assumed in reading it
  bool is_run = true;                // false for set-up and the like
  bool has_benchmark_total = false;  // as one run, by a benchmark's line before it

  bool is_usable() const { return is_run && fault.empty() && !events.empty(); }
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
  std::size_t number;
  std::size_t ordinal;  // among such lines, so that a double-spaced log has neighbours too
  bool may_be_cut;      // the log ends with no line end after it
};

}  // namespace profwire::tool::logs
