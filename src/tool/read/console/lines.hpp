// Takes a console log apart into lines, and a line into its prefix and its cells. It also has the
// phrases with which messages refer to lines.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/lines.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {

// Yields each line without its ending and without terminal escape sequences.
class Lines {
 public:
  explicit Lines(std::string_view log) : rest_(log), ending_(detail::line_end_of(log)) {}

  bool next();

  // Valid until next() is called again.
  std::string_view text() const { return text_; }
  // The line number as an editor shows it. In a log that has LFs, a lone CR starts a new line but
  // does not advance the number.
  std::size_t number() const { return number_; }
  // False for a last line with no line end, as when a capture stopped in the middle of it.
  bool has_ending() const { return has_ending_; }

 private:
  void skip_escape_sequence();

  std::string_view rest_;
  char ending_;
  std::string text_;
  std::size_t number_ = 0;
  bool number_ended_ = true;
  bool has_ending_ = false;
};

inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

// Removes spaces, double quotes and control characters from both ends.
std::string_view trimmed(std::string_view text);

// Returns what follows the last space, or all of the text if it has none.
std::string_view last_word(std::string_view text);

// A prefix that is learned from one line, such as a table's header. It matches the prefixes of
// other lines that differ only in their numbers and blanks: `I (318) app:` matches `I (1020) app:`.
class PrefixPattern {
 public:
  PrefixPattern() = default;
  explicit PrefixPattern(std::string_view prefix);

  bool is_empty() const { return pattern_.empty(); }

  // Returns what follows the prefix, or nothing if the line does not start with it.
  std::optional<std::string_view> strip(std::string_view line) const;

 private:
  std::string pattern_;  // without blanks, and with a 0 for each number: `I(0)app:`
};

// The characters that may separate cells.
inline constexpr std::string_view separators = ",;\t|";

// The views point into the line that was split.
using RowCells = std::vector<std::string_view>;

// Splits a row of CSV, as it was printed or as a spreadsheet saved it again. The cells lose their
// padding and quotes, and empty ones at the end are dropped.
RowCells split_cells(std::string_view line, char separator);

// Returns the line's text from cell `first` through cell `last`, for a value that was printed with
// a separator in it.
std::string_view join_cells(const RowCells& cells, std::size_t first, std::size_t last);

// Reads a cell that is exactly one finite number with no sign. If the separator is a semicolon, the
// decimal mark may be a comma.
std::optional<double> read_decimal(std::string_view cell, char separator);

inline std::string log_line(std::size_t number) { return "log line " + std::to_string(number); }
// Returns "log line 4" or "log lines 4 to 9".
std::string log_lines(std::size_t first, std::size_t last);
inline std::string table_at(std::size_t first, std::size_t last) {
  return "the table at " + log_lines(first, last);
}

// TFLite Micro abandons a run with `Node CONV_2D (number 1) failed to invoke with status 1`.
inline bool says_that_an_op_failed(std::string_view line) {
  return contains(line, ") failed to invoke with status ");
}

inline std::string failed_op_text(std::size_t line) {
  return "an op failed at " + log_line(line) + ", so a run is cut short";
}

// To keep a message short, a list with more items than this ends in "and more".
inline constexpr std::size_t most_listed_items = 8;
// Joins the items as in "2, 5 and 7 to 9".
std::string list_in_words(const std::vector<std::string>& items);

}  // namespace profwire::tool
