#include "tool/read/micro/event_tables.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tool/read/console/lines.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

// Four times the events that TFLite Micro's profiler holds. A larger number at the start of a line,
// such as a Unix time, is not an index.
constexpr std::uint64_t most_events = 16384;

}  // namespace

bool EventTableReader::read_header(const LogLine& line) {
  std::optional<EventColumns> columns = EventColumns::of_header(line.text);
  if (!columns) return false;
  columns_ = std::move(*columns);
  // A logger with two outputs prints each line twice, the header too.
  const bool is_duplicate = has_header_ && tables_.back().events.empty() &&
                            tables_.back().fault.empty() && line.ordinal == last_ordinal_ + 1;
  const std::uint64_t index_before = is_duplicate ? index_before_header_ : next_index_;
  if (is_duplicate) tables_.pop_back();
  has_header_ = true;
  start_table(line.number);
  index_before_header_ = index_before;
  last_ordinal_ = line.ordinal;
  if (!columns_.time()) {
    tables_.back().set_fault("its header names no column of ticks or of time, or several");
  }
  return true;
}

void EventTableReader::read_row(const LogLine& line) {
  EventRow row = columns_.read_row(line, next_index_ + pending_.size());
  if (!row.index || !row.has_time) {
    if (row.index && !row.has_separator_after_index && has_usual_prefix(row)) {
      stray_digits_ordinal_ = line.ordinal;
    }
    if (read_damaged_row(row, line) || !columns_.is_header_of_other_table(line.text)) return;
    other_.ordinal = line.ordinal;
    other_.has_header = true;
    other_.next_index.reset();
    return;
  }
  const std::uint64_t index = *row.index;
  if (!continues_other_output(row, line) &&
      (continue_table(row, line) || resume_after_loss(row, line))) {
    return;
  }
  const bool follows_other_output = line.ordinal == other_.ordinal + 1;
  other_.has_header = other_.has_header && follows_other_output;
  other_.row_count = follows_other_output && index == other_.next_index ? other_.row_count + 1 : 1;
  other_.ordinal = line.ordinal;
  other_.next_index = index + 1;
  other_.looks_like_an_op = looks_like_an_op(row.event.tag);
}

std::vector<MicroTable> EventTableReader::finish() && {
  drop_pending_events();
  if (!has_header_) tables_.clear();
  // A line of the program's may have the next index by chance. It cannot be told from a user event,
  // so it stays in the table, with a doubt:
  //
  //   3,SOFTMAX,4
  //   4,yes,200
  for (MicroTable& table : tables_) {
    if (table.events.empty() || !table.guess.empty()) continue;
    const Event& last = table.events.back();
    const auto is_an_op = [](const Event& event) { return looks_like_an_op(event.tag); };
    const bool is_odd_one_out = tag_counts_[last.tag] == 1 && !is_an_op(last) &&
                                !names_a_whole_run(last.tag) && has_a_known_op(table.events) &&
                                std::all_of(table.events.begin(), table.events.end() - 1, is_an_op);
    if (is_odd_one_out) {
      table.guess =
          "is read with " + log_line(last.line) + ", which has its next index but names no op";
    }
  }
  return std::move(tables_);
}

bool EventTableReader::is_known(const std::string& tag) const {
  return tag_counts_.count(tag) != 0 || is_known_op(tag);
}

// Whether the text before the index is a logger's prefix, as in `I (55) app: 3,ADD,512`, and not
// the program's words, as in `sample 3,accel_x,512`.
bool EventTableReader::has_usual_prefix(const EventRow& row) const {
  if (row.prefix.empty() || columns_.prefix().strip(row.prefix) == "" ||
      row_prefix_.strip(row.prefix) == "") {
    return true;
  }
  const bool may_differ =
      tables_.empty() || tables_.back().events.empty() || !row_prefix_.is_empty();
  return row.has_time && may_differ && is_only_prefix(row.prefix);
}

// Whether the row continues a list of the program's on the line before, even if it also has the
// table's next index:
//
//   1,SOFTMAX,4         the table's last row
//   0,silence,3
//   1,yes,240
//   2,no,12             continues the scores, and not the table
bool EventTableReader::continues_other_output(const EventRow& row, const LogLine& line) const {
  if (other_.ordinal == 0 || line.ordinal != other_.ordinal + 1) return false;
  // A program may list the ops again under its own header: `Layer,Op,MACs`, then `0,CONV_2D,27648`.
  if (!other_.next_index) return row.index <= 1U && (tables_.empty() || row.index != next_index_);
  // If the table has user tags, an unknown tag proves nothing. It then takes two rows of other
  // output to claim a row that has the table's next index.
  if (has_user_tags_ && row.index == next_index_ && other_.row_count < 2) return false;
  if (row.index == next_index_ && looks_like_an_op(row.event.tag) && !other_.looks_like_an_op) {
    return false;
  }
  return row.index == other_.next_index && (other_.has_header || !is_known(row.event.tag));
}

// Handles a row that has the table's next index, or repeats its last row. Returns false for any
// other row.
bool EventTableReader::continue_table(EventRow& row, const LogLine& line) {
  if (tables_.empty()) return false;
  const std::uint64_t index = *row.index;
  const bool is_adjacent = line.ordinal == last_ordinal_ + 1;
  // A pager or a spreadsheet may repeat the header in the middle of a table. If the indices go on
  // across the header, the table that it started is dropped again.
  if (is_adjacent && next_index_ == 0 && index != 0 && index == index_before_header_) {
    tables_.pop_back();
    next_index_ = index;
  }
  Events& events = tables_.back().events;
  const bool has_last_index = !events.empty() && index + 1 == next_index_;
  if (has_last_index && row.event.is_same_as(events.back())) {
    last_ordinal_ = line.ordinal;  // the line was logged twice
    return true;
  }
  // The last row was the program's and had the right index by chance, so the op replaces it:
  //
  //   0,silence,3
  //   0,CONV_2D,1234
  if (has_last_index && is_known_op(row.event.tag) && !looks_like_an_op(events.back().tag) &&
      is_adjacent) {
    if (--tag_counts_[events.back().tag] == 0) tag_counts_.erase(events.back().tag);
    events.pop_back();
    next_index_ = index;
  }
  if (index != next_index_ && index != next_index_ + pending_.size()) return false;
  if (index == next_index_) pending_.clear();

  const bool known = is_known(row.event.tag);
  if (!known && !has_usual_prefix(row)) return true;
  const bool confirms_pending = !pending_.empty() && looks_like_an_op(row.event.tag);
  if (known || confirms_pending || is_adjacent || has_user_tags_ || events.empty()) {
    if (fault_is_provisional_)       // no row is missing after all
      tables_.back().fault.clear();  // no row is missing, so that was other output
    std::move(pending_.begin(), pending_.end(), std::back_inserter(events));
    add(row, line);
  } else {
    pending_.push_back(std::move(row.event));
  }
  return true;
}

// Handles a row of the profiler's that does not have the next index. Returns false if the row seems
// to be other output.
//
//   0,CONV_2D,1000
//   2,SOFTMAX,4         a higher index: row 1 is lost, and the table gets a fault
//   0,CONV_2D,1010      a lower index: a header is lost, and a new table starts
bool EventTableReader::resume_after_loss(EventRow& row, const LogLine& line) {
  const std::uint64_t index = *row.index;
  const bool skips_rows = !tables_.empty() && index > next_index_;
  // An unknown tag is accepted only near the table: on the next line, or where the lines in between
  // could be the missing rows, garbled. A few more rows may have vanished altogether.
  constexpr std::uint64_t few_rows = 3;
  const bool is_near =
      skips_rows && (line.ordinal == last_ordinal_ + 1 ||
                     index - next_index_ <= line.ordinal - last_ordinal_ + few_rows);
  const bool is_like_the_table =
      looks_like_an_op(row.event.tag) || has_user_tags_ || next_index_ == 0;
  const bool is_from_profiler = is_known(row.event.tag) || (is_near && is_like_the_table);
  if (!is_from_profiler || index >= most_events || !has_usual_prefix(row)) return false;
  if (!skips_rows) {
    start_table(line.number);
    tables_.back().guess = "has no header, and is read as a run, since its rows name ops";
  }
  if (index != next_index_) {
    tables_.back().set_fault("event " + std::to_string(next_index_) +
                             " is lost or damaged before " + log_line(line.number));
  }
  add(row, line);
  return true;
}

// Gives the table a fault and returns true if an incomplete row, such as `3,SOFTMAX,` or
// `3,SOFTMAX,4?`, seems to be its next one. Without this a damaged last row would go unnoticed,
// since no later index shows the gap.
bool EventTableReader::read_damaged_row(const EventRow& row, const LogLine& line) {
  if (tables_.empty()) return false;
  const bool is_adjacent = line.ordinal == last_ordinal_ + 1;
  const bool is_first = tables_.back().events.empty();
  const bool starts_as_the_next = row.index == next_index_ &&
                                  (row.has_separator_after_index || line.may_be_cut) &&
                                  (is_first || has_usual_prefix(row));
  const bool has_an_op = is_known(row.event.tag);
  const bool is_damaged = starts_as_the_next
                              ? is_adjacent || has_an_op
                              : is_adjacent && has_an_op && (row.index || row.has_time);
  if (!is_damaged) return false;
  MicroTable& table = tables_.back();
  fault_is_provisional_ = fault_is_provisional_ || table.fault.empty();
  const std::string what = line.may_be_cut ? " is cut off" : " is damaged";
  table.set_fault(row.fault.empty() ? log_line(line.number) + what : row.fault);
  table.last_line = line.number;
  return true;
}

void EventTableReader::start_table(std::size_t line) {
  drop_pending_events();
  tables_.push_back({line, line, {}, columns_.time().value_or(TimeColumn()).units_per_second()});
  next_index_ = index_before_header_ = 0;
  has_user_tags_ = fault_is_provisional_ = false;
}

void EventTableReader::add(EventRow& row, const LogLine& line) {
  MicroTable& table = tables_.back();
  if (line.may_be_cut && row.ends_with_time && line.text.back() != ' ') {
    table.damage = "may be cut off in its last number, as the log has no line end after it";
  }
  // A line break may have split the time of the row before:
  //
  //   1,ADD,2
  //   0
  //   2,CONV_2D,300
  if (!table.events.empty() && stray_digits_ordinal_ == last_ordinal_ + 1 &&
      line.ordinal == last_ordinal_ + 2) {
    table.damage = "may be damaged: the number in " + log_line(table.last_line) +
                   " seems to go on in the next line";
  }
  table.last_line = line.number;
  next_index_ = *row.index + 1;
  last_ordinal_ = line.ordinal;
  has_user_tags_ = has_user_tags_ || !looks_like_an_op(row.event.tag);
  row_prefix_ = PrefixPattern(row.prefix);
  pending_.clear();
  fault_is_provisional_ = false;
  ++tag_counts_[row.event.tag];
  table.events.push_back(std::move(row.event));
}

void EventTableReader::drop_pending_events() {
  if (pending_.empty()) return;
  tables_.back().damage = "may be cut short: it is read without " +
                          log_lines(pending_.front().line, pending_.back().line) +
                          ", where its index goes on after other output, but no known op is named";
  pending_.clear();
}

}  // namespace profwire::tool::logs
