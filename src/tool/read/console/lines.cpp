#include "tool/read/console/lines.hpp"

#include <algorithm>
#include <cmath>

#include "formats/common/characters.hpp"
#include "formats/text/common/floats.hpp"

namespace profwire::tool {
namespace {

using detail::is_digit;

bool is_plain_in_a_line(char c) { return c != '\n' && c != '\r' && c != '\x1B' && c != '\xC2'; }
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

bool Lines::next() {
  if (rest_.empty()) return false;
  if (number_ended_) ++number_;
  number_ended_ = has_ending_ = false;
  text_.clear();
  while (!has_ending_) {
    text_ += take_while(rest_, is_plain_in_a_line);
    if (rest_.empty()) break;
    const char c = rest_.front();
    rest_.remove_prefix(1);
    if (c == '\x1B') {
      skip_escape_sequence();
    } else if (c == ending_) {
      number_ended_ = has_ending_ = true;
    } else if (c == '\r') {
      while (take_prefix(rest_, "\r")) continue;
      has_ending_ = true;
      number_ended_ = take_prefix(rest_, "\n");
    } else if (c == '\xC2' && take_prefix(rest_, "\xA0")) {
      text_ += ' ';  // a no-break space, from a log that went through a web page or a chat
    } else {
      text_ += c;
    }
  }
  return true;
}

// Skips what follows an ESC, as ECMA-48 defines it. It never skips a line end, so a stray ESC
// damages one line at most.
void Lines::skip_escape_sequence() {
  const auto skip_final_byte = [this](char lowest) {
    if (!rest_.empty() && rest_.front() >= lowest && rest_.front() <= '~') rest_.remove_prefix(1);
  };
  if (take_prefix(rest_, "[")) {  // a colour, or a move of the cursor
    take_while(rest_, [](char c) { return c >= ' ' && c <= '?'; });
    skip_final_byte('@');
  } else if (take_prefix(rest_, "]")) {  // a window title, up to BEL or the next ESC
    take_while(rest_, [](char c) { return !is_control(c); });
    take_prefix(rest_, "\a");
  } else if (take_prefix(rest_, "(")) {  // a character set, as in tput's reset
    skip_final_byte('0');
  } else {
    take_prefix(rest_, "\\");
  }
}

std::string_view trimmed(std::string_view text) {
  const auto is_padding = [](char c) { return c == ' ' || c == '"' || is_control(c); };
  text.remove_suffix(longest_suffix(text, is_padding).size());
  take_while(text, is_padding);
  return text;
}

std::string_view last_word(std::string_view text) {
  return longest_suffix(text, [](char c) { return c != ' '; });
}

PrefixPattern::PrefixPattern(std::string_view prefix) {
  for (prefix = trimmed(prefix); !prefix.empty(); prefix.remove_prefix(1)) {
    if (!take_while(prefix, is_digit).empty()) pattern_ += '0';
    if (prefix.empty()) break;
    if (!is_space_or_control(prefix.front())) pattern_ += prefix.front();
  }
}

std::optional<std::string_view> PrefixPattern::strip(std::string_view line) const {
  for (const char expected : pattern_) {
    take_while(line, is_space_or_control);
    if (expected == '0' ? take_while(line, is_digit).empty() : !take_prefix(line, {&expected, 1})) {
      return std::nullopt;
    }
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
  const auto exponent = static_cast<double>(number.exponent);
  const double last_digit = std::pow(10, exponent - static_cast<double>(number.fraction.size()));
  const double value = detail::textual::to_double(number);
  // Every number that rounds to the cell must be finite, which rules out a word such as `0e999`.
  return std::isfinite(value + last_digit / 2) ? std::optional(value) : std::nullopt;
}

std::string log_lines(std::size_t first, std::size_t last) {
  if (first == last) return log_line(first);
  return "log lines " + std::to_string(first) + " to " + std::to_string(last);
}

std::string list_in_words(const std::vector<std::string>& items) {
  std::string words;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i == most_listed_items) return words + " and more";
    words += (i == 0 ? "" : i + 1 == items.size() ? " and " : ", ") + items[i];
  }
  return words;
}

}  // namespace profwire::tool
