// The tokens of the text format and of JSON, which differ only in their comments and strings.
#pragma once

#include <string>
#include <string_view>

#include <profwire/values/status.hpp>

#include "formats/text/common/scanning.hpp"

namespace profwire::detail::textual {

// Whether the character can stand in a number or in a name that has no quotes.
constexpr bool is_bare_character(char c) {
  return is_word_character(c) || c == '.' || c == '-' || c == '+';
}

// Here and in the parsers, a function that returns false has recorded an error. The exception is
// one named take, which only says that its token is not next.
class Scanner {
 public:
  explicit Scanner(bool json) : is_json(json) {}

  const bool is_json;
  const char* at = nullptr;  // between calls, at the start of a token
  const char* end = nullptr;
  char line_end = '\n';
  struct {
    StatusCode code;
    const char* at;
    std::string cause;
  } error{};

  bool at_end() const { return at == end; }
  // Returns NUL at the end of the input, which is no token in either grammar.
  char peek() const { return at != end ? *at : '\0'; }
  bool at_string() const { return peek() == '"' || (peek() == '\'' && !is_json); }

  // Skips white space, and the text format's comments.
  void skip_space() {
    const char* next = at;
    while (next != end && *next <= '#') {
      if (*next == '\n') {
        next = skip_spaces(next + 1, end);
      } else if (*next == ' ' || *next == '\t' || *next == '\r' ||
                 (!is_json && (*next == '\v' || *next == '\f'))) {
        ++next;
      } else if (*next == '#' && !is_json) {
        while (next != end && *next != line_end && *next != '\0') ++next;
      } else {
        break;
      }
    }
    at = next;
  }

  bool take(char symbol) {
    if (!take_character(symbol)) return false;
    skip_space();
    return true;
  }
  bool read(char symbol) { return take(symbol) || fail_expected(std::string{'"', symbol, '"'}); }
  // Reads the comma between two items of a list that `closer` ends.
  bool read_comma(char closer);

  // The result may be empty. The space after it is not skipped.
  template <bool (*Belongs)(char)>
  std::string_view take_while() {
    const char* const start = at;
    const char* after = start;
    while (after != end && Belongs(*after)) ++after;
    at = after;
    return between(start, after);
  }

  // In the text format, adjacent strings are joined. `text` is valid until the next call.
  // Pre: at_string().
  bool read_string(std::string_view& text);

  bool fail(const char* where, std::string_view cause, StatusCode code = StatusCode::malformed);
  // Fails with "expected <what>, found <the token at `where`>".
  bool fail_expected(std::string_view what, const char* where);
  bool fail_expected(std::string_view what) { return fail_expected(what, at); }
  // Returns a word, a number, the inside of a string, or else one character. Pre: where != end.
  std::string_view token_at(const char* where) const;

 private:
  bool take_character(char c) {
    if (peek() != c) return false;
    ++at;
    return true;
  }
  bool take_digits(unsigned base, int fewest, int most, std::uint32_t& value);
  bool take_escape();
  bool skip_special_character(const char* quote);

  std::string unescaped_;
};

}  // namespace profwire::detail::textual
