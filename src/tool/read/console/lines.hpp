// Splits a console log into lines, and has the phrases with which messages refer to lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/lines.hpp"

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

inline std::string log_line(std::size_t number) { return "log line " + std::to_string(number); }
// Returns "log line 4" or "log lines 4 to 9".
std::string log_lines(std::size_t first, std::size_t last);
inline std::string table_at(std::size_t first, std::size_t last) {
  return "the table at " + log_lines(first, last);
}

// To keep a message short, a list with more items than this ends in "and more".
inline constexpr std::size_t most_listed_items = 8;
// Joins the items as in "2, 5 and 7 to 9".
std::string list_in_words(const std::vector<std::string>& items);

}  // namespace profwire::tool
