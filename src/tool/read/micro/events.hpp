// The events that TFLite Micro's profiler prints, and the tables that they stand in.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/profile/layer.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool::micro {

struct Event {
  std::string_view tag;    // points into Tags
  std::uint64_t time = 0;  // in its table's unit; 0 if it never ended
  std::size_t line = 0;
  bool is_op = false;  // false for an event of the program's own, or for an unknown custom op
  bool never_ended = false;

  // The steps of printout.hpp fill in the rest.
  bool starts_table = false;
  bool is_in_marked_run = false;  // its table has ops, and a header or a total
  bool starts_run = false;        // it is the first op of an Invoke(), or of what is left of one
  bool is_left_out = false;       // it is an op of a run that is not whole
  std::uint32_t model = 0;
  std::uint32_t list = 0;                   // in Printout::lists; 0 is the run
  std::optional<std::uint32_t> index = {};  // the number after the colon in its row's name
  const Layer* layer = nullptr;
};
using Events = std::vector<Event>;

// A table of CSV, or lines of Log() with nothing between them.
struct Table {
  std::size_t first_line = 0;
  std::size_t last_line = 0;
  Events events = {};
  std::uint32_t nanoseconds = 0;  // in one printed unit; 0 for ticks. Events hold nanoseconds then.
  bool is_marked = false;         // a header or a total shows that one call printed just this
  bool has_total = false;         // a total shows that no line is lost
  bool is_one_run = false;        // as one of upstream's benchmarks shows
  std::string fault = {};         // why it cannot be used
  std::string damage = {};        // why it is used only if no table is whole

  std::string name() const { return table_at(first_line, last_line); }
};
using Tables = std::vector<Table>;

inline bool is_op(const Event& event) { return event.is_op; }
inline Events::iterator after_last_op(Events& run) {
  return std::find_if(run.rbegin(), run.rend(), is_op).base();
}
inline bool has_an_op(const Table& table) {
  return std::any_of(table.events.begin(), table.events.end(), is_op);
}

// The sum as a device works it out, in 32 bits. An event that never ended counts as -1 there.
inline std::uint32_t device_sum(const Events& events) {
  std::uint64_t sum = 0;
  for (const Event& event : events) sum += event.never_ended ? UINT32_MAX : event.time;
  return static_cast<std::uint32_t>(sum);
}

inline bool is_same_event(const Event& a, const Event& b) {
  return a.tag == b.tag && a.time == b.time;
}

// The ticks by which two readings of the same work can differ.
inline constexpr std::uint64_t jitter = 2;

// Whether two times may be of one op: they differ by a quarter at most, or by a counter's jitter.
inline bool are_alike(std::uint64_t a, std::uint64_t b) {
  return std::max(a, b) - std::min(a, b) <= std::max(a, b) / 4 + jitter;
}

}  // namespace profwire::tool::micro
