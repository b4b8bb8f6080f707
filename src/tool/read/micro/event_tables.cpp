// Reads the tables of LogCsv(). A row belongs to a table if it has the table's next index.
//
//   "Event","Tag","Ticks"
//   0,CONV_2D,1234
#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <profwire/wire/utf8.hpp>

#include "formats/common/characters.hpp"
#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {
namespace {

// The defaults are upstream's, and serve for rows whose header is lost.
struct EventColumns {
  char separator = ',';
  std::size_t prefix_cells = 0;  // a timestamp may hold the separator
  PrefixPattern prefix;
  std::size_t count = 3;
  std::size_t index = 0;
  std::size_t tag = 1;
  std::optional<TimeColumn> time = TimeColumn{2, 0};
};

std::optional<EventColumns> columns_of_header(std::string_view line) {
  const auto last_letters = [](auto cell) { return longest_suffix(cell, detail::is_letter); };
  const std::string lower = in_lower_case(line);
  if (!contains(lower, "event") && !contains(lower, "tag")) return std::nullopt;
  for (const char separator : separators) {
    const RowCells names = split_cells(lower, separator);
    const auto position_of = [&](std::string_view words) {
      std::size_t at = 0;
      while (at != names.size() && !is_one_of(last_letters(names[at]), words)) ++at;
      return at;
    };
    // One of "Event" and "Tag" may be renamed, if the header has a column of times.
    std::size_t index = position_of("event");
    std::size_t tag = position_of("tag");
    if ((index == names.size()) != (tag == names.size()) && find_time_column(names, 0)) {
      if (index == names.size()) index = position_of("index idx layer node");
      if (tag == names.size()) tag = position_of("name op operator operation");
    }
    const std::size_t second = std::max(index, tag);
    if (second == names.size() || names[second] != last_letters(names[second])) continue;
    // The cells before those two are a prefix, unless the time is among them.
    std::size_t first = std::min(index, tag);
    if (!find_time_column(names, first) && find_time_column(names, 0)) first = 0;
    if (names.size() < first + 3) continue;
    const auto start = static_cast<std::size_t>(names[first].data() - lower.data());
    const std::size_t size = names[first].size() - last_letters(names[first]).size();
    const PrefixPattern prefix(line.substr(start, size));
    const std::size_t count = names.size() - first;
    const std::optional<TimeColumn> time = find_time_column(names, first);
    return EventColumns{separator, first, prefix, count, index - first, tag - first, time};
  }
  return std::nullopt;
}

// Removes the number from the end of the cell. A spreadsheet may have made `1.0` or `1E+00` of 1.
std::optional<std::uint64_t> take_index(std::string_view& cell, char separator) {
  std::string_view digits = longest_suffix(cell, detail::is_digit);
  const std::string_view word = last_word(cell);
  const auto number = digits.size() == word.size() ? std::nullopt : read_decimal(word, separator);
  cell.remove_suffix(number ? word.size() : digits.size());
  if (!number) return take_decimal(digits);
  if (*number != std::floor(*number) || *number > UINT32_MAX) return std::nullopt;
  return static_cast<std::uint64_t>(*number);
}

// Tags are printed without quotes, so `conv 3,3` and `f(a,b)` each fill two cells.
bool continues_tag(std::string_view before, std::string_view cell) {
  if (has_a_letter(cell) || cell.find_first_of(")]") != std::string_view::npos) return true;
  return cell.size() <= 2 && !before.empty() && detail::is_digit(before.back()) &&
         before.find_first_of(" ([") != std::string_view::npos;
}

class EventTableReader {
 public:
  explicit EventTableReader(Tags& tags) : tags_(tags) {}

  Form read(std::string_view text) && {
    for (Lines lines(text); lines.next();) {
      if (trimmed(lines.text()).empty()) continue;
      if (auto columns = columns_of_header(lines.text())) {
        columns_ = std::move(*columns);
        // A logger with two outputs prints the header twice.
        if (form_.has_headers && header_line_ + 1 == lines.number()) form_.tables.pop_back();
        form_.has_headers = true;
        start_table(header_line_ = lines.number());
        continue;
      }
      const RowCells cells = split_cells(lines.text(), columns_.separator);
      if (read_line(cells, lines)) continue;
      follows_digits_ = !follows_other_output_ && cells.size() == 1 && read_decimal(cells[0], ',');
      follows_other_output_ = true;
      follows_other_header_ =
          cells.size() >= 3 && std::all_of(cells.end() - 3, cells.end(), has_a_letter);
    }
    end_table();
    return form_.has_headers ? std::move(form_) : Form();
  }

 private:
  struct CsvRow {
    std::uint64_t index = 0;
    std::string_view tag;
    bool has_headers_prefix = true;
    bool has_usual_prefix = true;
    bool ends_with_time = false;
    Event event;
    bool is_damaged = false;
  };

  Table& table() { return form_.tables.back(); }

  // Reads the row whose first column is `cells[first]`.
  std::optional<CsvRow> row_at(const RowCells& cells, std::size_t first) const {
    const std::size_t tag = first + columns_.tag;
    if (tag >= cells.size()) return std::nullopt;
    std::size_t extra = 0;
    while (first + columns_.count + extra < cells.size() && !tags_.is_op(cells[tag]) &&
           continues_tag(cells[tag + extra], cells[tag + extra + 1])) {
      ++extra;
    }
    const auto position_of = [&](std::size_t column) {
      return first + column + (column > columns_.tag ? extra : 0);
    };
    if (position_of(columns_.index) >= cells.size()) return std::nullopt;
    std::string_view prefix = cells[position_of(columns_.index)];
    const std::optional<std::uint64_t> index = take_index(prefix, columns_.separator);
    CsvRow row;
    row.tag = join_cells(cells, tag, tag + extra);
    if (!index || !has_a_letter(row.tag)) return std::nullopt;
    if (columns_.tag == 0) row.tag = tags_.after_prefix(row.tag);
    if (row.tag.empty()) return std::nullopt;
    row.index = *index;
    row.has_headers_prefix = trimmed(columns_.prefix.strip(prefix).value_or(prefix)).empty();
    row.has_usual_prefix = row.has_headers_prefix || is_only_prefix(prefix);
    if (!columns_.time) return row;

    const std::size_t time = position_of(columns_.time->column);
    const bool has_extra_cells =
        time + 1 < cells.size() && columns_.time->column + 1 == columns_.count;
    row.ends_with_time = time + 1 == cells.size();
    row.is_damaged = time >= cells.size() || has_extra_cells || !is_valid_utf8(row.tag) ||
                     !columns_.time->read(cells[time], columns_.separator, row.event);
    return row;
  }

  // Returns whether the line is a row of the profiler's.
  bool read_line(const RowCells& cells, const Lines& lines) {
    constexpr std::size_t most_prefix_cells = 3;
    std::optional<CsvRow> row = row_at(cells, columns_.prefix_cells);
    for (std::size_t first = 0; !row && first <= most_prefix_cells; ++first) {
      row = row_at(cells, first);
    }
    if (!row) return false;
    const bool names_op = tags_.is_op(row->tag);
    const std::size_t count = form_.tables.empty() ? 0 : table().events.size();
    const bool is_next = !form_.tables.empty() && row->index == next_index_;
    if (!is_next && count != 0 && lines.text() == last_row_) return true;

    // A program's own rows, such as `0,silence,3` and `1,yes,240`, have a count of their own.
    const bool starts_other = row->index == 0 && !is_next && (!names_op || follows_other_header_);
    const bool may_be_next = is_next && (names_op || count == 0 || !table().events.back().is_op);
    if (starts_other) has_other_header_ = follows_other_header_;
    const bool continues_other = other_index_ != 0 && row->index == other_index_ && !may_be_next &&
                                 (!names_op || has_other_header_);
    if (starts_other || continues_other) {
      if (is_next && row->index == 1 && row->tag.front() >= 'A' && row->tag.front() <= 'Z') {
        table().damage = log_line(lines.number()) + " may be a custom op or other output";
      }
      other_index_ = row->index + 1;
      return false;
    }
    // After a lost line, a row that names no op is known by following the table closely.
    const bool follows_loss = row->index > next_index_ && !form_.tables.empty() &&
                              row->index - next_index_ <= 1 + count && !row->is_damaged &&
                              (!follows_other_output_ || row->index == next_index_ + 1);
    if (!names_op && !(row->has_usual_prefix && (is_next || follows_loss))) return false;
    if (row->is_damaged && !(is_next && (names_op || row->has_headers_prefix))) return false;
    add(*row, lines);
    return true;
  }

  void add(CsvRow& row, const Lines& lines) {
    if (form_.tables.empty() || row.index < next_index_) start_table(lines.number());
    const std::string here = log_line(lines.number());
    if (row.index != next_index_) {
      table().fail("event " + std::to_string(next_index_) + " is lost or damaged before " + here);
    }
    // A line break within a cell leaves an odd quote, or a line of only digits.
    const std::string_view text = lines.text();
    const bool has_open_quote =
        std::count(text.begin(), text.end(), '"') % 2 != 0 && !contains(row.tag, "\"");
    if (row.is_damaged || has_open_quote) table().fail(damaged_line(lines));
    if (follows_digits_ && follows_other_output_ && row.index != 0) {
      table().fail("a line break has split a number before " + here);
    }
    if (row.ends_with_time && !lines.has_ending()) {
      form_.flaws.push_back(here + " has no line end, so its number may be cut off");
    }
    table().last_line = row.event.line = lines.number();
    tags_.name(row.event, row.tag);
    ends_in_stray_row_ = follows_other_output_ && !row.event.is_op;
    table().events.push_back(row.event);
    last_row_ = lines.text();
    next_index_ = row.index + 1;
    other_index_ = 0;
    follows_other_output_ = follows_other_header_ = false;
  }

  void start_table(std::size_t line) {
    end_table();
    form_.tables.push_back({line, line, {}, columns_.time ? columns_.time->nanoseconds : 0, true});
    if (!columns_.time) table().fault = "its header names no column of ticks or time, or several";
    next_index_ = other_index_ = 0;
    follows_other_output_ = follows_other_header_ = false;
  }

  void end_table() {
    if (!std::exchange(ends_in_stray_row_, false) || !has_an_op(table())) return;
    table().damage = log_line(table().last_line) +
                     " names no op and follows other output, so it may be no event";
  }

  Tags& tags_;
  Form form_{"LogCsv()"};
  EventColumns columns_;
  std::size_t header_line_ = 0;
  std::string last_row_;
  std::uint64_t next_index_ = 0;
  std::uint64_t other_index_ = 0;  // the next of a program's own rows; 0 if there are none
  bool has_other_header_ = false;  // those rows have a header, and so may name ops too
  bool follows_other_output_ = false;
  bool follows_other_header_ = false;
  bool follows_digits_ = false;  // that output is one line with nothing else
  bool ends_in_stray_row_ = false;
};

}  // namespace

Form read_event_tables(std::string_view text, Tags& tags) {
  return EventTableReader(tags).read(text);
}

}  // namespace profwire::tool::micro
