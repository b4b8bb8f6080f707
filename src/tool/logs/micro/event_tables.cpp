#include "tool/logs/micro/event_tables.hpp"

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
  const bool is_echo = has_header_ && tables_.back().events.empty() &&
                       tables_.back().fault.empty() && line.position == last_position_ + 1;
  const std::uint64_t index_before = is_echo ? index_before_header_ : next_index_;
  if (is_echo) tables_.pop_back();
  has_header_ = true;
  start_table(line.number);
  index_before_header_ = index_before;
  last_position_ = line.position;
  if (!columns_.time()) tables_.back().set_fault("its header names no column of ticks or of time");
  return true;
}

void EventTableReader::read_row(const LogLine& line) {
  EventRow row = columns_.read_row(line, next_index_);
  if (!row.index || !row.has_time) {
    if (read_damaged_row(row, line) || !columns_.is_other_header(line.text)) return;
    other_position_ = line.position;
    other_has_header_ = true;
    return;
  }
  const std::uint64_t index = *row.index;
  if (!continues_other_output(row, line) && place(std::move(row), line)) return;
  other_has_header_ = other_has_header_ && line.position == other_position_ + 1;
  other_position_ = line.position;
  other_next_index_ = index + 1;
}

std::vector<Table> EventTableReader::finish() && {
  drop_unsure_row();
  if (!has_header_) tables_.clear();
  return std::move(tables_);
}

bool EventTableReader::is_known(const std::string& tag) const {
  return tags_.count(tag) != 0 || is_common_op(tag);
}

bool EventTableReader::continues_other_output(const EventRow& row, const LogLine& line) const {
  if (other_position_ == 0 || line.position != other_position_ + 1) return false;
  if (!is_known(row.event.tag)) return other_has_header_ || row.index == other_next_index_;
  // A program may list the ops again, under a header of its own.
  return other_has_header_ && (row.index != next_index_ || row.index == other_next_index_);
}

// False if the row is none of the profiler's.
bool EventTableReader::place(EventRow row, const LogLine& line) {
  const std::uint64_t index = *row.index;
  const bool is_adjacent = !tables_.empty() && line.position == last_position_ + 1;
  const bool known = is_known(row.event.tag);
  const bool may_be_an_op = known || looks_like_an_op(row.event.tag);

  if (unsure_ && index == next_index_ + 1 && may_be_an_op) {
    add(*std::exchange(unsure_, std::nullopt), {{}, 0, line.position, false});
  }
  // A page or a spreadsheet may repeat the header in the middle of a table.
  if (is_adjacent && next_index_ == 0 && index != 0 && index == index_before_header_) {
    tables_.pop_back();
    next_index_ = index;
  }
  if (!tables_.empty() && index == next_index_) {
    const bool is_first = tables_.back().events.empty();
    if (may_be_an_op || (row.has_usual_prefix && (is_adjacent || is_first))) {
      unsure_.reset();
      add(std::move(row), line);
    } else if (row.has_usual_prefix) {
      unsure_ = std::move(row);
    }
    return true;
  }
  if (!tables_.empty() && index + 1 == next_index_ &&
      row.event.is_same_as(tables_.back().events.back())) {
    last_position_ = line.position;  // an echo
    return true;
  }

  const bool skips_rows = !tables_.empty() && index > next_index_;
  const bool fits_its_table =
      skips_rows && is_adjacent && (may_be_an_op || has_own_tags_ || next_index_ == 0);
  if (!row.has_usual_prefix || index >= most_events || !(known || fits_its_table)) return false;
  if (!skips_rows) {
    start_table(line.number);
    tables_.back().guess = "has no header, and is read as a run, since its rows name ops";
  }
  if (index != next_index_) {
    tables_.back().set_fault("event " + std::to_string(next_index_) +
                             " is lost or damaged before " + log_line(line.number));
  }
  unsure_.reset();
  add(std::move(row), line);
  return true;
}

// No later index gives away a damaged last row.
bool EventTableReader::read_damaged_row(const EventRow& row, const LogLine& line) {
  if (tables_.empty()) return false;
  const bool is_adjacent = line.position == last_position_ + 1;
  const bool has_its_index = row.index == next_index_ && row.has_usual_prefix;
  const bool has_an_op = is_known(row.event.tag);
  if (!(has_its_index ? is_adjacent || has_an_op
                      : is_adjacent && has_an_op && (row.index || row.has_time)))
    return false;
  Table& table = tables_.back();
  const std::string what = line.may_be_cut ? " is cut off" : " is damaged";
  table.set_fault(row.fault.empty() ? log_line(line.number) + what : row.fault);
  table.last_line = line.number;
  return true;
}

void EventTableReader::start_table(std::size_t line) {
  drop_unsure_row();
  tables_.push_back({line, line, {}, columns_.time().value_or(TimeColumn()).units_per_second()});
  next_index_ = index_before_header_ = 0;
  has_own_tags_ = false;
}

void EventTableReader::add(EventRow row, const LogLine& line) {
  Table& table = tables_.back();
  if (line.may_be_cut && row.ends_with_time) {
    table.damage = "may be cut off in its last number, as the log has no line end after it";
  }
  table.last_line = row.event.line;
  next_index_ = *row.index + 1;
  last_position_ = line.position;
  has_own_tags_ = has_own_tags_ || !looks_like_an_op(row.event.tag);
  tags_.insert(row.event.tag);
  table.events.push_back(std::move(row.event));
}

void EventTableReader::drop_unsure_row() {
  if (!unsure_) return;
  tables_.back().guess = "is read without " + log_line(unsure_->event.line) +
                         ", which has its next index but follows other output and names no op";
  unsure_.reset();
}

}  // namespace profwire::tool::logs
