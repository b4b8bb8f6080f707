// Searches text eight characters at a time, by treating them as the bytes of one 64-bit word.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/wire/detail/words.hpp>

#include "formats/common/characters.hpp"
#include "formats/common/unicode.hpp"

namespace profwire::detail::textual {

// Loads eight characters, with the first in the lowest byte.
inline std::uint64_t load_eight(const char* at) {
  return load_little<std::uint64_t>(reinterpret_cast<const std::uint8_t*>(at));
}

constexpr std::uint64_t eight_of(char c) { return 0x0101010101010101U * byte_of(c); }

// Each mark_ function returns a word in which the top bit of the first matching byte is set, or 0
// if no byte matches. Later bytes may be marked falsely, by a borrow in the subtraction, so only
// the lowest set bit can be relied on.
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

// Returns the first character that a string cannot simply copy: `quote`, a backslash, a byte below
// 0x20 or a byte that is not ASCII. Returns `end` if there is none.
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

// Skips spaces. It is worth doing quickly, since indentation is most of a deep message's text.
inline const char* skip_spaces(const char* at, const char* end) {
  for (; end - at >= 8; at += 8) {
    const std::uint64_t others = load_eight(at) ^ eight_of(' ');
    if (others != 0) return at + lowest_set_bit(others) / 8;
  }
  while (at != end && *at == ' ') ++at;
  return at;
}

}  // namespace profwire::detail::textual
