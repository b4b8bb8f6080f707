// Takes a row of a table apart into its prefix and its cells, and reads their numbers.
#include <algorithm>
#include <cmath>
#include <string>

#include "formats/common/characters.hpp"
#include "formats/text/common/floats.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

using detail::is_digit;

bool is_space_or_control(char c) { return c == ' ' || is_control(c); }

// Returns where the cell that opens with a quote ends, or npos. Quotes in a printed tag are not
// escaped, so a quote closes the cell only if a separator or the end of the line follows it.
std::size_t end_of_quoted_cell(std::string_view line, std::size_t opening, char separator) {
  for (std::size_t at = opening; (at = line.find('"', at + 1)) != std::string_view::npos;) {
    const std::size_t next = std::min(line.find_first_not_of(' ', at + 1), line.size());
    if (next == line.size() || line[next] == separator) return next;
  }
  return std::string_view::npos;
}

}  // namespace

PrefixPattern::PrefixPattern(std::string_view prefix) {
  prefix = trimmed(prefix);
  for (std::size_t i = 0; i != prefix.size(); ++i) {
    if (!is_digit(prefix[i])) {
      if (!is_space_or_control(prefix[i])) pattern_ += prefix[i];
    } else if (i == 0 || !is_digit(prefix[i - 1])) {
      pattern_ += '0';
    }
  }
}

std::optional<std::string_view> PrefixPattern::strip(std::string_view line) const {
  for (const char expected : pattern_) {
    while (!line.empty() && is_space_or_control(line.front())) line.remove_prefix(1);
    if (line.empty() || (expected == '0' ? !is_digit(line.front()) : line.front() != expected)) {
      return std::nullopt;
    }
    line.remove_prefix(1);
    while (expected == '0' && !line.empty() && is_digit(line.front())) line.remove_prefix(1);
  }
  const bool splits_a_word = !is_empty() && !line.empty() &&
                             detail::is_word_character(pattern_.back()) &&
                             detail::is_word_character(line.front());
  return splits_a_word ? std::nullopt : std::optional(line);
}

RowCells split_cells(std::string_view line, char separator) {
  RowCells cells;
  bool may_be_quoted = true;
  for (std::size_t start = 0; start <= line.size();) {
    std::size_t end = std::min(line.find(separator, start), line.size());
    const std::size_t first = line.find_first_not_of(' ', start);
    if (may_be_quoted && first < end && line[first] == '"') {
      const std::size_t closed = end_of_quoted_cell(line, first, separator);
      may_be_quoted = closed != std::string_view::npos;
      if (may_be_quoted) end = closed;
    }
    cells.push_back(trimmed(line.substr(start, end - start)));
    start = end + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  // A spreadsheet that took each line for one cell has put quotes around it.
  if (cells.size() == 1 && cells[0].find(separator) != std::string_view::npos) {
    return split_cells(cells[0], separator);
  }
  return cells;
}

std::string_view join_cells(const RowCells& cells, std::size_t first, std::size_t last) {
  return trimmed(detail::between(cells[first].data(), cells[last].data() + cells[last].size()));
}

std::optional<double> read_decimal(std::string_view cell, char separator) {
  std::string text(cell);
  if (separator == ';') std::replace(text.begin(), text.end(), ',', '.');
  const auto number = detail::textual::scan_decimal(text.data(), text.data() + text.size());
  if (!number.complete || number.text.size() != text.size()) return std::nullopt;
  const double last_digit =
      std::pow(10,
               static_cast<double>(number.exponent) - static_cast<double>(number.fraction.size()));
  const double value = detail::textual::to_double(number);
  // Every number that rounds to the cell must be finite, which rules out a word such as `0e999`.
  return std::isfinite(value + last_digit / 2) ? std::optional(value) : std::nullopt;
}

}  // namespace profwire::tool
