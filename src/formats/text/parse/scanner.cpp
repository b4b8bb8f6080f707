#include "formats/text/parse/scanner.hpp"

#include <algorithm>

#include "formats/common/phrases.hpp"

namespace profwire::detail::textual {

bool Scanner::read_comma(char closer) {
  const char* const comma = at;
  if (!take(',')) return fail_expected(R"("," or ")" + std::string{closer, '"'});
  return peek() != closer || fail(comma, "no comma may follow the last item");
}

bool Scanner::take_digits(unsigned base, int fewest, int most, std::uint32_t& value) {
  int count = 0;
  for (value = 0; count < most && digit_value(peek()) < base; ++count) {
    value = value * base + digit_value(*at++);
  }
  return count >= fewest;
}

// Takes what follows a backslash, and appends its value to unescaped_.
bool Scanner::take_escape() {
  std::uint32_t value = 0;
  if (!is_json && take_digits(8, 1, 3, value)) {
    unescaped_ += static_cast<char>(value);
    return true;
  }
  const char letter = at_end() ? '\0' : *at++;
  if (letter == 'x' && !is_json) {
    const bool has_digits = take_digits(16, 1, 2, value);
    unescaped_ += static_cast<char>(value);
    return has_digits;
  }
  if (letter == 'u' || (letter == 'U' && !is_json)) {
    const int digits = letter == 'u' ? 4 : 8;
    if (!take_digits(16, digits, digits, value) || value > last_code_point) return false;
    const char* const second = at;
    std::uint32_t low = 0;
    if (is_high_surrogate(value) && take_character('\\') && take_character('u') &&
        take_digits(16, 4, 4, low) && is_low_surrogate(low)) {
      value = join_surrogates(value, low);
    } else if (is_json && (is_high_surrogate(value) || is_low_surrogate(value))) {
      return false;  // protoc takes half of a pair, but a JSON string must be Unicode
    } else {
      at = second;
    }
    append_utf8(unescaped_, value);
    return true;
  }
  const std::size_t found = std::string_view(is_json ? "bfnrt\\\"/" : "bfnrt\\\"'?av").find(letter);
  if (found == std::string_view::npos) return false;
  unescaped_ += (is_json ? "\b\f\n\r\t\\\"/" : "\b\f\n\r\t\\\"'?\a\v")[found];
  return true;
}

// Skips a character that is not printable ASCII, in the string that opens at `quote`.
bool Scanner::skip_special_character(const char* quote) {
  const std::size_t size = is_json && !at_end() ? character_size(at, end) : 1;
  if (at_end() || (size == 0 && std::all_of(at + 1, end, is_continuation))) {
    return fail(quote, "input is cut off inside this string", StatusCode::truncated);
  }
  if (*at == '\n' || (*at == '\r' && is_json)) {
    return fail(quote, "string is not closed on its line");
  }
  if (*at == '\0' || (byte_of(*at) < ' ' && is_json)) {
    return fail(at, "control character " + quoted_excerpt({at, 1}) + " needs an escape");
  }
  at += size;
  return size != 0 || fail(at,
                           "string is not valid UTF-8; was the file saved in another encoding?",
                           StatusCode::invalid_utf8);
}

bool Scanner::read_string(std::string_view& text) {
  unescaped_.clear();
  for (bool has_more = true; has_more;) {
    const char* const quote = at++;
    const char* uncopied = at;
    for (at = find_special(at, end, *quote); peek() != *quote; at = find_special(at, end, *quote)) {
      if (peek() != '\\') {
        if (!skip_special_character(quote)) return false;
        continue;
      }
      unescaped_ += between(uncopied, at);
      for (uncopied = at; take_character('\\'); uncopied = at) {
        if (take_escape() || at_end()) continue;
        const std::string shown = quoted_excerpt(between(uncopied + 1, at));
        return fail(uncopied,
                    '\\' + shown.substr(1, shown.size() - 2) +
                        R"( is not a valid escape; a backslash itself is written \\)");
      }
    }
    text = between(uncopied, at);
    take(*quote);
    has_more = !is_json && at_string();
    if (has_more || !unescaped_.empty()) text = unescaped_ += text;
  }
  return true;
}

bool Scanner::fail(const char* where, std::string_view cause, StatusCode code) {
  error = {code, where, std::string(cause)};
  return false;
}

std::string_view Scanner::token_at(const char* where) const {
  if (*where == '"' || *where == '\'') {
    const std::string_view rest = between(where + 1, end);
    return rest.substr(0, rest.find_first_of(std::string{*where, '\n', '\r'}));
  }
  const std::string_view bare = between(where, std::find_if_not(where, end, is_bare_character));
  if (!bare.empty()) return bare;
  return {where, std::max<std::size_t>(1, character_size(where, end))};
}

bool Scanner::fail_expected(std::string_view what, const char* where) {
  std::string cause = "expected " + std::string(what);
  if (where == end) return fail(end, "input is cut off: " + cause, StatusCode::truncated);
  const std::string_view token = token_at(where);
  cause += (token.data() != where ? ", found the string " : ", found ") + quoted_excerpt(token);
  if (byte_of(*where) >= 0x80 && token.size() > 1) {
    // Word processors put in characters that look like ASCII or like nothing.
    cause += " (U+" + to_hex(code_point_of(token), token.size() == 4 ? 6 : 4, upper_hex) + ')';
  }
  if (*where == '/') cause += "; JSON has no comments, and in text they start with #";
  if (*where == '`') cause += "; was a Markdown code fence copied with it?";
  return fail(where, cause);
}

}  // namespace profwire::detail::textual
