// ASCII character classes and digits. Unlike <cctype>, these do not depend on the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace profwire::detail {

constexpr std::uint8_t byte_of(char c) { return static_cast<std::uint8_t>(c); }

constexpr bool is_printable(char c) { return c >= ' ' && c <= '~'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char to_upper(char c) { return c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c; }
constexpr bool is_letter(char c) { return static_cast<std::uint8_t>((c | 0x20) - 'a') < 26; }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

inline std::string_view between(const char* begin, const char* end) {
  return {begin, static_cast<std::size_t>(end - begin)};
}

// Returns the value of a hexadecimal digit in either case, or 16 for any other character.
constexpr unsigned digit_value(char c) {
  if (is_digit(c)) return static_cast<unsigned>(c - '0');
  return to_upper(c) >= 'A' && to_upper(c) <= 'F' ? static_cast<unsigned>(to_upper(c) - 55) : 16;
}

inline const char* skip_digits(const char* at, const char* end) {
  while (at != end && is_digit(*at)) ++at;
  return at;
}

inline constexpr char lower_hex[] = "0123456789abcdef";
inline constexpr char upper_hex[] = "0123456789ABCDEF";

// Returns the lowest `count` hexadecimal digits of `value`, with leading zeros. Pre: count <= 16.
inline std::string to_hex(std::uint64_t value, unsigned count, const char* digits = lower_hex) {
  std::string text;
  while (count-- != 0) text += digits[(value >> (4 * count)) & 15U];
  return text;
}

}  // namespace profwire::detail
