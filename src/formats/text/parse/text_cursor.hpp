// A parser's place in its text, and the fault that stopped it.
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

// Every function of the parsers that returns a bool returns false after one of the fail functions.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text);

  const char* at;
  const char* const end;

  const char line_end;
  // Where a value with escapes is put together.
  std::string scratch;
  // Whether a bracket is open, so that a word that runs into the end must have been cut off.
  bool in_brackets = false;

  bool at_end() const { return at == end; }
  // NUL at the end, which neither grammar has a use for.
  char peek() const { return at != end ? *at : '\0'; }

  bool take(char c) {
    if (peek() != c) return false;
    ++at;
    return true;
  }

  // Letters, digits and underscores; it may be empty.
  std::string_view take_word() {
    const char* const start = at;
    const char* after = start;
    while (after != end && is_word_character(*after)) ++after;
    at = after;
    return between(start, after);
  }

  // Takes from `fewest` to `most` digits of an escape; false, with no fault, if there are too few.
  bool take_digits(unsigned base, int fewest, int most, std::uint32_t& value);
  // After the \u escape of `unit`: if a second one completes a surrogate pair, takes it and returns
  // their code point. Otherwise it returns `unit`.
  std::uint32_t take_surrogate_pair(std::uint32_t unit);

  bool fail(StatusCode code, const char* where, std::string cause);
  // expected <what>, found <the token at `where`>
  bool fail_expected(std::string_view what, const char* where);
  bool fail_expected(std::string_view what) { return fail_expected(what, at); }
  // The token at `where` does not fit the type.
  bool fail_range(FieldType type, const char* where);
  // `backslash` starts an escape that went wrong at `at`, in the string that opens at `quote`.
  bool fail_escape(const char* quote, const char* backslash);
  // The string that opens at `quote` meets the end of the line or of the input at `at`.
  bool fail_unclosed_string(const char* quote);

  const ParseError& error() const { return error_; }

 private:
  std::string_view token_at(const char* where) const;

  ParseError error_;
};

// The two's complement of an integer, if it is in the range of `type`.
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

// Appends a digit to a number; false if that overflows.
inline bool append_digit(std::uint64_t& number, unsigned base, unsigned digit) {
  const bool has_room = number < (UINT64_MAX >> 4U) || number <= (UINT64_MAX - digit) / base;
  number = number * base + digit;
  return has_room;
}

}  // namespace profwire::detail::textual
