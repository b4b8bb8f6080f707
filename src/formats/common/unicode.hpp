// Helpers for code points, UTF-16 surrogates and UTF-8 sequences.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <profwire/wire/bytes.hpp>
#include <profwire/wire/utf8.hpp>

#include "formats/common/characters.hpp"

namespace profwire::detail {

inline constexpr std::uint32_t last_code_point = 0x10FFFF;

constexpr bool is_high_surrogate(std::uint32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool is_low_surrogate(std::uint32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }
constexpr std::uint32_t join_surrogates(std::uint32_t high, std::uint32_t low) {
  return 0x10000 + ((high - 0xD800) << 10U) + (low - 0xDC00);
}

constexpr bool is_continuation(char c) { return (byte_of(c) & 0xC0U) == 0x80; }

// The length of the UTF-8 character at `at`, or 0 if it is invalid or cut off. Pre: at < end.
inline std::size_t character_size(const char* at, const char* end) {
  return utf8_character_size(reinterpret_cast<const std::uint8_t*>(at),
                             reinterpret_cast<const std::uint8_t*>(end));
}

// Returns the index of the first byte that is not part of a valid character, or text.size().
inline std::size_t end_of_valid_utf8(Bytes text) {
  std::size_t at = 0;
  while (at != text.size()) {
    const std::size_t size = utf8_character_size(text.begin() + at, text.end());
    if (size == 0) break;
    at += size;
  }
  return at;
}

// Pre: `character` is one valid character, or one byte.
inline std::uint32_t code_point_of(std::string_view character) {
  if (character.size() == 1) return byte_of(character[0]);
  std::uint32_t code_point = byte_of(character[0]) & (0x7FU >> character.size());
  for (const char c : character.substr(1)) code_point = (code_point << 6U) | (byte_of(c) & 63U);
  return code_point;
}

// Whether printing the code point could change what a terminal shows around it. That is true of
// control characters, line separators and the marks of bidirectional text.
constexpr bool steers_terminal(std::uint32_t code) {
  const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool marks_direction = code == 0x061C || code == 0x200E || code == 0x200F;
  const bool breaks_or_reorders =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || marks_direction || breaks_or_reorders;
}

// Pre: code_point <= last_code_point.
inline void append_utf8(std::string& text, std::uint32_t code_point) {
  if (code_point < 0x80) return text.push_back(static_cast<char>(code_point));
  unsigned rest = code_point < 0x800 ? 1 : (code_point < 0x10000 ? 2 : 3);
  // The shift leaves the lead byte its prefix: 110, 1110 or 11110 for 1, 2 or 3 continuation bytes.
  text.push_back(static_cast<char>((0xFF80U >> rest) | (code_point >> (6 * rest))));
  while (rest-- != 0) text.push_back(static_cast<char>(0x80U | ((code_point >> (6 * rest)) & 63U)));
}

}  // namespace profwire::detail
