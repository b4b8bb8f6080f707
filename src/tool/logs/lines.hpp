// The lines of a console log, and the words for pointing at them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace profwire::tool::logs {

// Yields each line without its ending and without terminal escape sequences.
class Lines {
 public:
  explicit Lines(std::string_view log)
      : rest_(log), ending_(log.find('\n') != std::string_view::npos ? '\n' : '\r') {}

  bool next();

  // Valid until the next line.
  std::string_view text() const { return text_; }
  // As an editor shows it. A lone CR in a log that has LFs starts a line but keeps the number.
  std::size_t number() const { return number_; }

 private:
  void skip_escape_sequence();

  std::string_view rest_;
  char ending_;
  std::string text_;
  std::size_t number_ = 0;
  bool number_ended_ = true;
};

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

// Each removes what it reads from the front of `text`, and leaves it alone if it fails.
bool take_prefix(std::string_view& text, std::string_view prefix);
std::optional<std::uint64_t> take_decimal(std::string_view& text);

// "1 run", "2 runs".
std::string count_of(std::uint64_t count, const char* noun);
// "log line 4", "log lines 4 to 9".
std::string log_lines(std::size_t first, std::size_t last);

}  // namespace profwire::tool::logs
