// Finds the tables of events in each form that TFLite Micro's profiler prints.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/lists.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool::micro {

struct Event {
  std::string_view tag;    // points into Tags
  std::uint64_t time = 0;  // in its table's unit; 0 if it never ended
  std::size_t line = 0;
  bool is_op = false;  // false for an event of the program's own, or for an unknown custom op
  bool never_ended = false;
  bool starts_table = false;

  // The steps of printout.hpp fill in the rest.
  bool starts_run = false;       // it is the first op of an Invoke(), or of what is left of one
  bool is_left_out = false;      // it is an op of a run that is not whole
  bool may_go_on = false;        // it ends a run, but fits an earlier place in the model too
  std::size_t marked_table = 0;  // the first line of its table, if that is marked and has ops
  std::size_t model = 0;
  std::size_t list = 0;                   // in Printout::lists; 0 is the run
  std::optional<std::size_t> index = {};  // the number after the colon in its row's name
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

  void fail(const std::string& why) {
    if (fault.empty()) fault = why;
  }
  bool is_usable() const { return fault.empty() && !events.empty(); }
  std::string name() const { return table_at(first_line, last_line); }
};
using Tables = std::vector<Table>;

// A printed sum of the events next to it.
struct Total {
  std::size_t line;
  std::uint32_t ticks;
  enum Of : std::uint8_t { lines_after, lines_before, either } of;
};

struct Form {
  std::string_view name;
  Tables tables = {};
  bool has_headers = false;
  bool is_per_tag = false;
  std::vector<Total> totals = {};
  std::vector<std::string> flaws = {};  // about damaged lines
  Events set_up = {};
  Events decompression = {};
};

inline bool is_op(const Event& event) { return event.is_op; }
inline bool has_an_op(const Table& table) { return has_any(table.events, is_op); }
inline bool is_same_event(const Event& a, const Event& b) {
  return a.tag == b.tag && a.time == b.time;
}

// The ticks by which two readings of the same work can differ.
inline constexpr std::uint64_t jitter = 2;

// Whether two times may be of one op: they differ by a quarter at most, or by a counter's jitter.
inline bool are_alike(std::uint64_t a, std::uint64_t b) {
  return std::max(a, b) - std::min(a, b) <= std::max(a, b) / 4 + jitter;
}

// Keeps one copy of each tag, and knows which are ops.
class Tags {
 public:
  explicit Tags(const Models& models) : ops_(op_types_of_a_device(models)) {}

  bool is_op(std::string_view tag) const { return ops_.count(tag) != 0; }
  // Returns the tag at the end of `text`, after a prefix that no header has shown. It is empty if
  // there is none, or if it has lost a part that is not UTF-8.
  std::string_view after_prefix(std::string_view text) const;
  void name(Event& event, std::string_view tag);

 private:
  OpTypes ops_;
  std::set<std::string> texts_;
};

// Any byte outside ASCII counts as a letter, so that text may be in any script.
bool has_a_letter(std::string_view text);

// Whether the text is nothing but timestamps, log levels, labels such as `main:`, and line noise.
bool is_only_prefix(std::string_view text);

// True for `Invoke`, `invoke()` and `interpreter.Invoke`, but not for `pre_invoke`.
bool names_invoke(std::string_view tag);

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

// Says that the current line has a part of an event, and cannot be read.
std::string damaged_line(const Lines& lines);

Form read_event_tables(std::string_view text, Tags& tags);
Form read_took_lines(std::string_view text, Tags& tags);
Form read_cycle_lines(std::string_view text, Tags& tags);
Form read_tag_tables(std::string_view text, Tags& tags);

// The sum as a device works it out, in 32 bits. An event that never ended counts as -1 there.
std::uint32_t device_sum(const Events& events);

// Joins and marks the tables that add up to a total, and notes the damage of those that should and
// do not. `others` are the totals of another form, which a program may print for the same runs.
void hold_against_totals(Form& form, const std::vector<Total>& others);

// Without ClearEvents(), each table has all that the one before had. These leave only what is new,
// and return whether that changed anything. The second is for Log() with no line between its calls.
bool drop_reprinted_events(Form& form);
bool drop_reprinted_runs(std::vector<Events>& runs);

}  // namespace profwire::tool::micro
