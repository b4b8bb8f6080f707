#include "formats/text/parse/text_cursor.hpp"

#include <algorithm>
#include <utility>

#include "formats/common/lines.hpp"
#include "formats/common/phrases.hpp"

namespace profwire::detail::textual {
namespace {

const char* range_name(FieldType type) {
  switch (stored_as(type)) {
    case FieldType::float32: return "a float";
    case FieldType::float64: return "a double";
    case FieldType::uint32: return "an unsigned 32-bit integer";
    case FieldType::uint64: return "an unsigned 64-bit integer";
    case FieldType::int64: return "a signed 64-bit integer";
    default: return "a signed 32-bit integer";
  }
}

// Returns a note such as " (U+00A0)". Word processors put in characters that look like ASCII or
// like nothing, so quoting them does not help.
std::string code_point_note(std::string_view character) {
  const std::uint32_t code_point = code_point_of(character);
  const unsigned count = code_point > 0xFFFFF ? 6 : (code_point > 0xFFFF ? 5 : 4);
  return " (U+" + to_hex(code_point, count, upper_hex) + ')';
}

}  // namespace

TextCursor::TextCursor(std::string_view text)
    : at(text.data()), end(text.data() + text.size()), line_end(line_end_of(text)) {}

bool TextCursor::take_digits(unsigned base, int fewest, int most, std::uint32_t& value) {
  int count = 0;
  for (value = 0; count < most && digit_value(peek()) < base; ++count) {
    value = value * base + digit_value(*at++);
  }
  return count >= fewest;
}

std::uint32_t TextCursor::take_surrogate_pair(std::uint32_t unit) {
  const char* const start = at;
  std::uint32_t low = 0;
  if (is_high_surrogate(unit) && take('\\') && take('u') && take_digits(16, 4, 4, low) &&
      is_low_surrogate(low)) {
    return join_surrogates(unit, low);
  }
  at = start;
  return unit;
}

bool TextCursor::fail(StatusCode code, const char* where, std::string cause) {
  error_ = {code, where, std::move(cause)};
  return false;
}

// Returns the token to quote in an error: a word or a number, a string without its closing quote,
// or else one character. Pre: where != end.
std::string_view TextCursor::token_at(const char* where) const {
  const auto in_word = [](char c) {
    return is_word_character(c) || c == '.' || c == '-' || c == '+';
  };
  if (in_word(*where)) return between(where, std::find_if_not(where, end, in_word));
  if (*where != '"' && *where != '\'') {
    return {where, std::max<std::size_t>(1, character_size(where, end))};
  }
  const char* after = where + 1;
  while (after != end && *after != *where && *after != '\n' && *after != '\r') {
    after += *after == '\\' && end - after > 1 ? 2 : 1;
  }
  return between(where, after);
}

bool TextCursor::fail_expected(std::string_view what, const char* where) {
  std::string cause = "expected " + std::string(what);
  if (where == end) return fail(StatusCode::truncated, end, "input is cut off: " + cause);

  const std::string_view token = token_at(where);
  const bool is_string = token[0] == '"' || token[0] == '\'';
  cause += is_string ? ", found the string " : ", found ";
  cause += quoted_excerpt(token.substr(is_string ? 1 : 0));
  if (byte_of(token[0]) >= 0x80 && token.size() > 1) cause += code_point_note(token);
  if (token == "/") cause += "; JSON has no comments, and in text they start with #";
  if (token == "`") cause += "; was a Markdown code fence copied with it?";
  const bool could_go_on = is_word_character(token[0]) || token[0] == '-' || token[0] == '.';
  if (in_brackets && could_go_on && where + token.size() == end) {
    return fail(StatusCode::truncated, where, "input is cut off: " + cause);
  }
  return fail(StatusCode::malformed, where, cause);
}

bool TextCursor::fail_range(FieldType type, const char* where) {
  const std::string_view token = token_at(where).substr(*where == '"' ? 1 : 0);
  return fail(StatusCode::malformed,
              where,
              quoted_excerpt(token) + " is out of range for " + range_name(type));
}

bool TextCursor::fail_escape(const char* quote, const char* backslash) {
  if (at_end()) return fail_unclosed_string(quote);
  const std::string shown = quoted_excerpt(between(backslash + 1, std::max(at, backslash + 2)));
  return fail(StatusCode::malformed,
              backslash,
              "\\" + shown.substr(1, shown.size() - 2) +
                  " is not a valid escape; a backslash itself is written \\\\");
}

bool TextCursor::fail_unclosed_string(const char* quote) {
  if (at_end()) return fail(StatusCode::truncated, quote, "input is cut off inside this string");
  return fail(StatusCode::malformed, quote, "string is not closed on its line");
}

}  // namespace profwire::detail::textual
