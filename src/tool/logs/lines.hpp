// The lines of a console log, and the words for pointing at them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/lines.hpp"

namespace profwire::tool::logs {

// Yields each line without its ending and without terminal escape sequences.
class Lines {
 public:
  explicit Lines(std::string_view log) : rest_(log), ending_(detail::line_end_of(log)) {}

  bool next();

  // Valid until the next line.
  std::string_view text() const { return text_; }
  // As an editor shows it. A lone CR in a log that has LFs starts a line but keeps the number.
  std::size_t number() const { return number_; }
  // False for a last line that has none, as when a capture stopped in the middle of it.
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

// Without spaces, quotes and control characters at either end.
std::string_view trimmed(std::string_view text);

std::string_view last_word(std::string_view text);

inline std::string log_line(std::size_t number) { return "log line " + std::to_string(number); }
// "log line 4", "log lines 4 to 9".
std::string log_lines(std::size_t first, std::size_t last);
inline std::string table_at(std::size_t first, std::size_t last) {
  return "the table at " + log_lines(first, last);
}

inline constexpr std::size_t most_listed_items = 8;
std::string list_in_words(const std::vector<std::string>& items);

}  // namespace profwire::tool::logs
