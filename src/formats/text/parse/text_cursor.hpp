// A parser's position in its text, and the error that stopped it. The text and JSON parsers share
// it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <profwire/fields/detail/descriptor.hpp>

#include "formats/text/common/scanning.hpp"

namespace profwire::detail::textual {

struct ParseError {
  StatusCode code = StatusCode::ok;
  const char* at = nullptr;
  std::string cause;
};

// The parsers follow one naming rule. A fail function records an error and returns false. A read_,
// skip_ or check_ function returns false after calling one of those. A take_ function for a single
// token returns false, with no error, when that token is not next.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text);

  const char* at;
  const char* const end;

  const char line_end;
  // The buffer in which a string with escapes is unescaped.
  std::string scratch;
  // Whether a bracket is open. If so, a word that runs into the end of the input was cut off.
  bool in_brackets = false;

  bool at_end() const { return at == end; }
  // Returns NUL at the end of the input, which is no token in either grammar.
  char peek() const { return at != end ? *at : '\0'; }

  bool take(char c) {
    if (peek() != c) return false;
    ++at;
    return true;
  }

  // Takes letters, digits and underscores. The result may be empty.
  std::string_view take_word() {
    const char* const start = at;
    const char* after = start;
    while (after != end && is_word_character(*after)) ++after;
    at = after;
    return between(start, after);
  }

  // Takes from `fewest` to `most` digits of an escape. Returns false if there are too few.
  bool take_digits(unsigned base, int fewest, int most, std::uint32_t& value);
  // Call this after a \u escape that gave `unit`. If another follows and the two are a surrogate
  // pair, it takes that one and returns their code point. Otherwise it returns `unit`.
  std::uint32_t take_surrogate_pair(std::uint32_t unit);

  bool fail(StatusCode code, const char* where, std::string cause);
  // Fails with "expected <what>, found <the token at `where`>".
  bool fail_expected(std::string_view what, const char* where);
  bool fail_expected(std::string_view what) { return fail_expected(what, at); }
  // Fails because the number at `where` is out of range for `type`.
  bool fail_range(FieldType type, const char* where);
  // Fails because the escape from `backslash` to `at` is invalid. Its string opens at `quote`.
  bool fail_escape(const char* quote, const char* backslash);
  // Fails because the string that opens at `quote` has reached the end of its line or of the input.
  bool fail_unclosed_string(const char* quote);

  const ParseError& error() const { return error_; }

 private:
  std::string_view token_at(const char* where) const;

  ParseError error_;
};

// Stores an integer in `bits` as two's complement. Returns whether it is in the range of `type`.
inline bool fit_integer(FieldType type, bool negative, std::uint64_t magnitude,
                        std::uint64_t& bits) {
  bits = negative ? 0 - magnitude : magnitude;
  const std::uint64_t extra = negative ? 1 : 0;
  switch (stored_as(type)) {
    case FieldType::uint64: return !negative || magnitude == 0;
    case FieldType::uint32: return bits <= UINT32_MAX && bits == magnitude;
    case FieldType::int64: return magnitude <= std::uint64_t{INT64_MAX} + extra;
    default: return magnitude <= std::uint64_t{INT32_MAX} + extra;
  }
}

// Appends a digit to a number, and returns false if that overflows. The first test spares most
// calls the division. Pre: base <= 16.
inline bool append_digit(std::uint64_t& number, unsigned base, unsigned digit) {
  const bool has_room = number < (UINT64_MAX >> 4U) || number <= (UINT64_MAX - digit) / base;
  number = number * base + digit;
  return has_room;
}

}  // namespace profwire::detail::textual
