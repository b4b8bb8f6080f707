// ASCII's classes without the locale, for one character and for eight at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <profwire/wire/utf8.hpp>

#include "formats/text/common/unicode.hpp"

namespace profwire::detail::textual {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }
constexpr bool is_letter(char c) { return static_cast<std::uint8_t>((c | 0x20) - 'a') < 26; }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

inline std::string_view between(const char* begin, const char* end) {
  return {begin, static_cast<std::size_t>(end - begin)};
}

// 16 for a character that is no digit in any base up to 16.
constexpr unsigned digit_value(char c) {
  if (is_digit(c)) return static_cast<unsigned>(c - '0');
  return to_upper(c) >= 'A' && to_upper(c) <= 'F' ? static_cast<unsigned>(to_upper(c) - 55) : 16;
}

inline const char* skip_digits(const char* at, const char* end, unsigned base = 10) {
  while (at != end && (base == 10 ? is_digit(*at) : digit_value(*at) < base)) ++at;
  return at;
}

// The first character is in the lowest byte.
inline std::uint64_t load_eight(const char* at) {
  return load_little<std::uint64_t>(reinterpret_cast<const std::uint8_t*>(at));
}

constexpr std::uint64_t eight_of(char c) { return 0x0101010101010101U * byte_of(c); }

// These set the top bit of the first byte that matches, and of none before it.
constexpr std::uint64_t mark_below(std::uint64_t eight, char limit) {
  return (eight - eight_of(limit)) & ~eight & high_bits;
}
constexpr std::uint64_t mark_equal(std::uint64_t eight, char c) {
  return mark_below(eight ^ eight_of(c), 1);
}
constexpr std::uint64_t mark_special(std::uint64_t eight, char quote) {
  return mark_below(eight, ' ') | mark_equal(eight, quote) | mark_equal(eight, '\\') |
         (eight & high_bits);
}

// The first `quote`, backslash, control character or byte that is not ASCII; else `end`.
inline const char* find_special(const char* at, const char* end, char quote) {
  for (; end - at >= 8; at += 8) {
    const std::uint64_t marks = mark_special(load_eight(at), quote);
    if (marks != 0) return at + lowest_set_bit(marks) / 8;
  }
  while (at != end && byte_of(*at) >= ' ' && byte_of(*at) < 0x80 && *at != quote && *at != '\\') {
    ++at;
  }
  return at;
}

// Indentation is most of a deep message's text.
inline const char* skip_blanks(const char* at, const char* end) {
  for (; end - at >= 8; at += 8) {
    const std::uint64_t others = load_eight(at) ^ eight_of(' ');
    if (others != 0) return at + lowest_set_bit(others) / 8;
  }
  while (at != end && *at == ' ') ++at;
  return at;
}

}  // namespace profwire::detail::textual
