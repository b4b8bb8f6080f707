#include "tool/read/micro/tag_tables.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

constexpr std::string_view cut_off_fault = "it is cut off before its total";

// The event's ticks as the device added them into its 32-bit total, which may wrap.
std::uint32_t device_ticks(const Event& event) {
  return event.never_ended ? never_ended_ticks : static_cast<std::uint32_t>(event.time);
}

bool adds_up_to(const Events& rows, const Event& total) {
  std::uint32_t sum = 0;
  for (const Event& row : rows) sum += device_ticks(row);
  return sum == device_ticks(total);
}

}  // namespace

bool TagTableReader::read_header(const LogLine& line) {
  // This quick test saves making a lower-case copy of every line.
  if (!contains(line.text, "nique") && !contains(line.text, "NIQUE")) return false;
  const std::string lower = in_lower_case(line.text);
  const std::size_t start = std::min(lower.rfind("unique tag"), lower.rfind("unique ops"));
  const std::size_t end = lower.find_first_of(separators, start);
  if (start == std::string::npos || end == std::string::npos) return false;
  const RowCells names = split_cells(std::string_view(lower).substr(start), lower[end]);
  const std::optional<TimeColumn> time = find_time_column(names, 1);
  if (!time) return false;

  separator_ = lower[end];
  prefix_ = PrefixPattern(line.text.substr(0, start));
  time_ = *time;
  columns_before_time_ = time->column;
  columns_after_time_ = names.size() - 2 - time->column;
  if (is_open_ && tables_.back().events.empty()) tables_.pop_back();  // the header came twice
  tables_.push_back(
      {line.number, line.number, {}, time->units_per_second(), std::string(cut_off_fault)});
  is_open_ = true;
  return true;
}

// A prefix and a tag may both hold the separator, so the columns are counted from the end.
bool TagTableReader::read_row(const LogLine& line) {
  const bool is_total = contains(line.text, "total number of ");
  if (!is_open_ && !(is_total && contains(line.text, "total number of ticks"))) return false;
  const RowCells cells = split_cells(prefix_.strip(line.text).value_or(line.text), separator_);
  // The total may lack the columns that a vendor has added.
  const bool is_short = is_total && cells.size() == 2;
  const std::size_t after = is_short ? 0 : columns_after_time_;
  const std::size_t before = is_short ? 0 : columns_before_time_;
  if (cells.size() < 2 + before + after) return false;
  const std::size_t time_cell = cells.size() - 1 - after;
  Event event{std::string(without_numbered_words(
                  without_prefix(join_cells(cells, 0, time_cell - 1 - before)))),
              0,
              false,
              line.number};
  if (is_open_ && is_unexpanded_format(cells[time_cell])) {
    tables_.back().fault = unexpanded_format_fault(cells[time_cell], line.number);
    return true;
  }
  if (!has_a_letter(event.tag) || !time_.read(cells[time_cell], separator_, event)) return false;

  // A total outside any table means that a header was lost, unless it repeats the line before.
  if (!is_open_) {
    const bool is_duplicate = !tables_.empty() && tables_.back().last_line + 1 == line.number;
    if (!is_duplicate) {
      tables_.push_back({line.number, line.number, {}, 0, "its header is lost or damaged"});
    }
    return true;
  }
  MicroTable& table = tables_.back();
  table.last_line = line.number;
  if (is_total) {
    close_table(event);
  } else if (table.events.empty() || line.text != last_row_) {
    last_row_ = line.text;
    table.events.push_back(std::move(event));
  }
  return true;
}

void TagTableReader::close_table(const Event& total) {
  is_open_ = false;
  MicroTable& table = tables_.back();
  if (table.fault != cut_off_fault) return;
  table.fault.clear();
  if (adds_up_to(table.events, total)) return;

  // Other output inside the table can have the shape of a row:
  //
  //   CONV_2D, 1300
  //   temperature, 21
  //   "total number of ticks", 1300
  //
  // If exactly one user tag has the excess as its time, that row is dropped. Otherwise all rows
  // with user tags are. Either way, the rest must then add up.
  const std::uint64_t excess = sum_of(table.events) - total.time;
  const auto is_user_row = [](const Event& row) { return !looks_like_an_op(row.tag); };
  const auto is_the_excess = [&](const Event& row) {
    return is_user_row(row) && row.time == excess;
  };
  Events rest = table.events;
  const bool has_one_stray = std::count_if(rest.begin(), rest.end(), is_the_excess) == 1;
  const auto is_stray = [&](const Event& row) {
    return has_one_stray ? is_the_excess(row) : is_user_row(row);
  };
  rest.erase(std::remove_if(rest.begin(), rest.end(), is_stray), rest.end());
  if (!rest.empty() && adds_up_to(rest, total)) {
    table.events = std::move(rest);
  } else {
    table.fault =
        "its rows do not add up to its total: one is lost, damaged or cut off, or "
        "ClearEvents() was not called since the last table";
  }
}

}  // namespace profwire::tool::logs
