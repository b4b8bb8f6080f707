// Reads the tables of LogTicksPerTagCsv(), each of which must add up to its total.
//
//   "Unique Tag","Total ticks across all events with that tag."
//   CONV_2D, 1234
//   "total number of ticks", 1234
#include <algorithm>
#include <optional>
#include <utility>

#include <profwire/wire/utf8.hpp>

#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {
namespace {

struct TagColumns {
  char separator;
  PrefixPattern prefix;
  TimeColumn time;  // which counts from the column after the tag
  std::size_t after_time;
};

std::optional<TagColumns> tag_columns_of(std::string_view line) {
  if (!contains(line, "nique") && !contains(line, "NIQUE")) return std::nullopt;
  const std::string lower = in_lower_case(line);
  const std::size_t start = std::min(lower.rfind("unique tag"), lower.rfind("unique ops"));
  const std::size_t end = lower.find_first_of(separators, start);
  if (end == std::string::npos) return std::nullopt;
  const RowCells names = split_cells(std::string_view(lower).substr(start), lower[end]);
  const std::optional<TimeColumn> time = find_time_column(names, 1);
  if (!time) return std::nullopt;
  const PrefixPattern prefix(line.substr(0, start));
  return TagColumns{lower[end], prefix, *time, names.size() - 2 - time->column};
}

// A prefix and a tag may both hold the separator, so the columns are counted from the end.
std::optional<Event> tag_row(const Lines& lines, bool is_total, const TagColumns& columns,
                             Tags& tags) {
  const std::string_view line = lines.text();
  const RowCells cells = split_cells(columns.prefix.strip(line).value_or(line), columns.separator);
  // The total may lack the columns that a vendor has added.
  const bool is_short = is_total && cells.size() == 2;
  const std::size_t after = is_short ? 0 : columns.after_time;
  const std::size_t before = is_short ? 0 : columns.time.column;
  if (cells.size() < 2 + before + after) return std::nullopt;
  const std::size_t time = cells.size() - 1 - after;
  const std::string_view whole = join_cells(cells, 0, time - 1 - before);
  const std::string_view tag = tags.after_prefix(whole);
  Event event{{}, 0, lines.number()};
  if (tag.empty() || !columns.time.read(cells[time], columns.separator, event)) return std::nullopt;
  // An odd quote ends a cell that a line break has split, so the tag has lost its start.
  if (!is_total && std::count(line.begin(), line.end(), '"') % 2 != 0) return std::nullopt;
  const bool is_whole = columns.prefix.is_empty() && !tags.is_op(tag) && is_valid_utf8(whole);
  tags.name(event, is_whole ? whole : tag);
  return event;
}

void close_table(Form& form, const Event& total) {
  Table& table = form.tables.back();
  const std::uint32_t ticks = device_sum({total});
  if (table.nanoseconds == 0) form.totals.push_back({total.line, ticks, Total::either});
  // Other output, such as `temperature, 21`, can have the shape of a row.
  Events ops = table.events;
  erase_where(ops, [](const Event& row) { return !row.is_op; });
  if (device_sum(table.events) != ticks && device_sum(ops) == ticks) table.events = ops;
  table.has_total = device_sum(table.events) == ticks;
  table.fault =
      "its rows do not add up to its total: one is lost, damaged or cut off, or ClearEvents() was "
      "not called since the last table";
  if (table.has_total) table.fault.clear();
}

}  // namespace

Form read_tag_tables(std::string_view text, Tags& tags) {
  Form form{"LogTicksPerTagCsv()"};
  form.has_headers = form.is_per_tag = true;
  std::optional<TagColumns> columns;  // of the table that has not had its total yet
  std::string last_line;
  for (Lines lines(text); lines.next();) {
    if (trimmed(lines.text()).empty() || lines.text() == last_line) continue;
    last_line = lines.text();
    const std::size_t line = lines.number();
    const bool is_total = contains(lines.text(), "total number of ");
    if (auto header = tag_columns_of(lines.text())) {
      columns = std::move(header);
      form.tables.push_back({line, line, {}, columns->time.nanoseconds, true});
      form.tables.back().fault = "it is cut off before its total";
    } else if (!columns) {
      if (!contains(lines.text(), "total number of ticks")) continue;
      form.tables.emplace_back(Table{line, line}).fault = "its header is lost or damaged";
    } else if (const std::optional<Event> row = tag_row(lines, is_total, *columns, tags)) {
      form.tables.back().last_line = line;
      if (is_total) {
        close_table(form, *row);
        columns.reset();
      } else {
        form.tables.back().events.push_back(*row);
      }
    } else if (is_total) {
      form.tables.back().fault = damaged_line(lines);
    }
  }
  return form;
}

}  // namespace profwire::tool::micro
