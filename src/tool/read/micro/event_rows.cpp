#include "tool/read/micro/event_rows.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include <profwire/wire/utf8.hpp>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

// A row's prefix may hold up to this many separators, whatever the header's prefix holds.
constexpr std::size_t most_prefix_cells = 3;
constexpr std::size_t fewest_columns = 3;  // the index, the tag and the time

std::string_view trailing_letters(std::string_view cell) {
  return longest_suffix(cell, detail::is_letter);
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::all_of(text.begin(), text.end(), detail::is_digit);
}

// Whether `cell` is more of the tag whose previous cell is `before`. Tags are printed without
// quotes, so a tag with a comma fills several cells. A number is taken for another column, unless
// it continues a list of small numbers:
//
//   0,conv 3,3,1200         the tag is "conv 3,3"
//   0,conv1,900,5000000     the tag is "conv1", and the row has a column too many
bool continues_tag(std::string_view before, std::string_view cell) {
  if (!is_digits(cell)) {
    return has_a_letter(cell) || cell.find_first_of(")]") != std::string_view::npos;
  }
  constexpr std::size_t most_digits = 2;
  return cell.size() <= most_digits && !before.empty() && detail::is_digit(before.back()) &&
         !looks_like_an_op(before);
}

// Reads the number at the end of the cell into `index`, and returns its length in characters. A
// spreadsheet may have written 1 as `1.0` or `1E+00`.
std::size_t read_index(std::string_view cell, char separator, std::optional<std::uint64_t>& index) {
  const std::string_view word = last_word(cell);
  std::string_view digits = longest_suffix(cell, detail::is_digit);
  const std::size_t size = digits.size();
  const std::optional<PrintedNumber> number =
      size == word.size() ? std::nullopt : read_decimal(word, separator);
  if (!number) {
    index = take_decimal(digits);
    return size;
  }
  if (number->value == std::floor(number->value) && number->value <= UINT32_MAX) {
    index = static_cast<std::uint64_t>(number->value);
  }
  return word.size();
}

bool can_be_a_tag(std::string_view text) {
  return has_a_letter(text) && is_valid_utf8(text) &&
         std::none_of(text.begin(), text.end(), is_control);
}

}  // namespace

std::optional<EventColumns> EventColumns::of_header(std::string_view line) {
  const std::string lower = in_lower_case(line);
  if (!contains(lower, "event") && !contains(lower, "tag")) return std::nullopt;
  for (const char separator : separators) {
    const RowCells names = split_cells(lower, separator);
    const auto position_of = [&](std::string_view words) {
      const auto is_it = [&](std::string_view name) {
        return is_one_of(trailing_letters(name), words);
      };
      return static_cast<std::size_t>(std::find_if(names.begin(), names.end(), is_it) -
                                      names.begin());
    };
    // One of "Event" and "Tag" may be renamed, as in `Index,Tag,Ticks` or `Event,Name,Ticks`,
    // provided that the header has a time column.
    std::size_t index = position_of("event");
    std::size_t tag = position_of("tag");
    const bool may_be_renamed =
        (index == names.size()) != (tag == names.size()) && find_time_column(names, 0);
    if (may_be_renamed && index == names.size()) index = position_of("index idx layer node");
    if (may_be_renamed && tag == names.size()) tag = position_of("name op operator operation");
    const std::size_t second = std::max(index, tag);
    if (second == names.size() || names[second] != trailing_letters(names[second])) continue;
    // Cells before the index and the tag are a prefix, unless the time is among them, as in
    // `Ticks,Tag,Event`.
    std::size_t first = std::min(index, tag);
    if (!find_time_column(names, first) && find_time_column(names, 0)) first = 0;
    if (names.size() < first + fewest_columns) continue;

    EventColumns columns;
    columns.separator_ = separator;
    columns.prefix_cells_ = first;
    columns.column_count_ = names.size() - first;
    columns.index_column_ = index - first;
    columns.tag_column_ = tag - first;
    columns.time_ = find_time_column(names, first);
    const auto start = static_cast<std::size_t>(names[first].data() - lower.data());
    columns.prefix_ = PrefixPattern(
        line.substr(start, names[first].size() - trailing_letters(names[first]).size()));
    return columns;
  }
  return std::nullopt;
}

EventRow EventColumns::read_row(const LogLine& line, std::uint64_t expected) const {
  const RowCells cells = split_cells(line.text, separator_);
  const auto score = [expected](const EventRow& row) {
    return std::tuple(row.index && row.has_time, row.index == expected, row.has_time);
  };
  EventRow best = read_cells(cells, prefix_cells_, line);
  for (std::size_t first = 0;
       first <= most_prefix_cells && score(best) != std::tuple(true, true, true);
       ++first) {
    if (first == prefix_cells_) continue;
    EventRow row = read_cells(cells, first, line);
    if (score(row) > score(best)) best = std::move(row);
  }
  return best;
}

// Reads the row on the assumption that its first column is `cells[first]`.
EventRow EventColumns::read_cells(const RowCells& cells, std::size_t first,
                                  const LogLine& line) const {
  EventRow row;
  row.event.line = line.number;
  if (first >= cells.size()) return row;
  const std::size_t surplus = cells.size() - std::min(cells.size(), first + column_count_);
  std::size_t tag_end = first + tag_column_;
  while (tag_end < first + tag_column_ + surplus &&
         continues_tag(cells[tag_end], cells[tag_end + 1])) {
    ++tag_end;
  }
  const auto position_of = [&](std::size_t column) {
    return column > tag_column_ ? tag_end + column - tag_column_ : first + column;
  };

  if (position_of(index_column_) < cells.size()) {
    const std::string_view cell = cells[position_of(index_column_)];
    row.prefix = trimmed(cell.substr(0, cell.size() - read_index(cell, separator_, row.index)));
    row.has_separator_after_index =
        line.text.find(separator_, static_cast<std::size_t>(cell.data() - line.text.data())) !=
        std::string_view::npos;
  }
  if (tag_end >= cells.size()) return row;
  std::string_view tag = join_cells(cells, first + tag_column_, tag_end);
  if (tag_column_ == 0) tag = without_prefix(prefix_.strip(tag).value_or(tag));
  if (!can_be_a_tag(tag)) return row;
  row.event.tag = tag;

  if (!time_ || position_of(time_->column) >= cells.size()) return row;
  const std::size_t time_cell = position_of(time_->column);
  row.ends_with_time = time_cell + 1 == cells.size();
  if (is_unexpanded_format(cells[time_cell])) {
    row.fault = unexpanded_format_fault(cells[time_cell], line.number);
  } else if (!row.ends_with_time && time_->column + 1 == column_count_) {
    row.fault = log_line(line.number) + " is damaged, or has more columns than its header names";
  } else {
    row.has_time = time_->read(cells[time_cell], separator_, row.event);
  }
  return row;
}

bool EventColumns::is_header_of_other_table(std::string_view line) const {
  const RowCells names = split_cells(line, separator_);
  const std::string lower = in_lower_case(line);
  return names.size() >= prefix_cells_ + fewest_columns &&
         std::all_of(names.end() - fewest_columns, names.end(), has_a_letter) &&
         !contains(lower, "tick") && !(contains(lower, "event") && contains(lower, "tag"));
}

}  // namespace profwire::tool::logs
