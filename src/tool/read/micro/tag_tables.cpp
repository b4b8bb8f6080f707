// Reads the tables of LogTicksPerTagCsv(), each of which must add up to its total.
//
//   "Unique Tag","Total ticks across all events with that tag."
//   CONV_2D, 1234
//   "total number of ticks", 1234
#include <algorithm>
#include <optional>
#include <utility>

#include <profwire/wire/utf8.hpp>

#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {
namespace {

class TagTableReader {
 public:
  explicit TagTableReader(Tags& tags) : tags_(tags) {}

  Form read(std::string_view text) && {
    for (Lines lines(text); lines.next();) {
      const bool is_repeat = lines.text() == last_line_;
      if (trimmed(lines.text()).empty() || is_repeat) continue;
      last_line_ = lines.text();
      if (!read_header(lines)) read_row(lines);
    }
    form_.has_headers = form_.is_per_tag = true;
    for (Table& table : form_.tables) {
      if (table.fault.empty() && !table.has_total) table.fault = "it is cut off before its total";
    }
    return std::move(form_);
  }

 private:
  bool read_header(const Lines& lines) {
    if (!contains(lines.text(), "nique") && !contains(lines.text(), "NIQUE")) return false;
    const std::string lower = in_lower_case(lines.text());
    const std::size_t start = std::min(lower.rfind("unique tag"), lower.rfind("unique ops"));
    const std::size_t end = lower.find_first_of(separators, start);
    if (end == std::string::npos) return false;
    const RowCells names = split_cells(std::string_view(lower).substr(start), lower[end]);
    const std::optional<TimeColumn> time = find_time_column(names, 1);
    if (!time) return false;
    separator_ = lower[end];
    prefix_ = PrefixPattern(lines.text().substr(0, start));
    time_ = *time;
    columns_after_time_ = names.size() - 2 - time->column;
    form_.tables.push_back({lines.number(), lines.number(), {}, time->nanoseconds, true});
    is_open_ = true;
    return true;
  }

  // A prefix and a tag may both hold the separator, so the columns are counted from the end.
  void read_row(const Lines& lines) {
    const std::size_t line = lines.number();
    const bool is_total = contains(lines.text(), "total number of ");
    if (!is_open_) {
      if (!is_total || !contains(lines.text(), "total number of ticks")) return;
      form_.tables.push_back({line, line});
      form_.tables.back().fault = "its header is lost or damaged";
      return;
    }
    const std::string_view text = prefix_.strip(lines.text()).value_or(lines.text());
    const RowCells cells = split_cells(text, separator_);
    // The total may lack the columns that a vendor has added.
    const bool is_short = is_total && cells.size() == 2;
    const std::size_t after = is_short ? 0 : columns_after_time_;
    const std::size_t before = is_short ? 0 : time_.column;
    if (cells.size() < 2 + before + after) return;
    const std::size_t time = cells.size() - 1 - after;
    Table& table = form_.tables.back();
    if (table.fault.empty()) table.fault = printf_fault(cells[time], line);
    Event event{{}, 0, line};
    const std::string_view whole = join_cells(cells, 0, time - 1 - before);
    std::string_view tag = tags_.after_prefix(whole);
    if (prefix_.is_empty() && !tag.empty() && !tags_.is_op(tag) && is_valid_utf8(whole)) {
      tag = whole;
    }
    if (tag.empty() || !time_.read(cells[time], separator_, event)) return;
    table.last_line = line;
    if (is_total) return close(table, event);
    // An odd quote ends a cell that a line break has split, so the tag has lost its start.
    if (std::count(lines.text().begin(), lines.text().end(), '"') % 2 != 0) return;
    tags_.name(event, tag);
    table.events.push_back(event);
  }

  void close(Table& table, const Event& total) {
    is_open_ = false;
    const std::uint32_t ticks = device_sum({total});
    if (table.nanoseconds == 0) form_.totals.push_back({total.line, ticks, Total::either});

    // Other output, such as `temperature, 21`, can have the shape of a row.
    Events ops = table.events;
    erase_where(ops, [](const Event& row) { return !row.is_op; });
    for (Events* rows : {&table.events, &ops}) {
      if (device_sum(*rows) != ticks) continue;
      table.events.swap(*rows);
      table.has_total = true;
      return;
    }
    if (!table.fault.empty()) return;
    table.fault =
        "its rows do not add up to its total: one is lost, damaged or cut off, or "
        "ClearEvents() was not called since the last table";
  }

  Tags& tags_;
  Form form_{"LogTicksPerTagCsv()"};
  char separator_ = ',';
  PrefixPattern prefix_;
  TimeColumn time_;
  std::size_t columns_after_time_ = 0;
  bool is_open_ = false;
  std::string last_line_;
};

}  // namespace

Form read_tag_tables(std::string_view text, Tags& tags) { return TagTableReader(tags).read(text); }

}  // namespace profwire::tool::micro
