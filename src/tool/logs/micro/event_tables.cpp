#include "tool/logs/micro/event_tables.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tool/logs/lines.hpp"
#include "tool/logs/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

// Four times what TFLite Micro's profiler holds. A larger number that starts a line is no index.
constexpr std::uint64_t most_events = 16384;

}  // namespace

bool EventTableReader::read_header(const LogLine& line) {
  std::optional<EventColumns> columns = EventColumns::of_header(line.text);
  if (!columns) return false;
  columns_ = std::move(*columns);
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

// A logger's, and not a program's own words, as in `sample 3,accel_x,512`.
bool EventTableReader::has_usual_prefix(const EventRow& row) const {
  if (row.prefix.empty() || columns_.prefix().strip(row.prefix) == "" ||
      row_prefix_.strip(row.prefix) == "") {
    return true;
  }
  const bool may_differ =
      tables_.empty() || tables_.back().events.empty() || !row_prefix_.is_empty();
  return row.has_time && may_differ && is_only_prefix(row.prefix);
}

bool EventTableReader::continues_other_output(const EventRow& row, const LogLine& line) const {
  if (other_.ordinal == 0 || line.ordinal != other_.ordinal + 1) return false;
  // A program may list the ops again, under a header of its own.
  if (!other_.next_index) return row.index <= 1U && (tables_.empty() || row.index != next_index_);
  // Where a table's own tags name no ops, only a series of rows shows that the next is not its own.
  if (has_user_tags_ && row.index == next_index_ && other_.row_count < 2) return false;
  if (row.index == next_index_ && looks_like_an_op(row.event.tag) && !other_.looks_like_an_op) {
    return false;
  }
  return row.index == other_.next_index && (other_.has_header || !is_known(row.event.tag));
}

// False if the row does not have the next index, or the last one again.
bool EventTableReader::continue_table(EventRow& row, const LogLine& line) {
  if (tables_.empty()) return false;
  const std::uint64_t index = *row.index;
  const bool is_adjacent = line.ordinal == last_ordinal_ + 1;
  // A page or a spreadsheet may repeat the header in the middle of a table.
  if (is_adjacent && next_index_ == 0 && index != 0 && index == index_before_header_) {
    tables_.pop_back();
    next_index_ = index;
  }
  Events& events = tables_.back().events;
  const bool has_last_index = !events.empty() && index + 1 == next_index_;
  if (has_last_index && row.event.is_same_as(events.back())) {
    last_ordinal_ = line.ordinal;  // an echo
    return true;
  }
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
    if (fault_is_provisional_)
      tables_.back().fault.clear();  // no row is missing, so that was other output
    std::move(pending_.begin(), pending_.end(), std::back_inserter(events));
    add(row, line);
  } else {
    pending_.push_back(std::move(row.event));
  }
  return true;
}

// For a row after lost ones, or after a lost header. False if it is none of the profiler's.
bool EventTableReader::resume_after_loss(EventRow& row, const LogLine& line) {
  const std::uint64_t index = *row.index;
  const bool skips_rows = !tables_.empty() && index > next_index_;
  // Other output may have taken the place of the lost rows, and a few more may have gone with it.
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

// No later index gives away a damaged last row.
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
