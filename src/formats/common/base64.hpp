// Decodes base64, for `bytes` fields in JSON and for console frames.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include <profwire/wire/detail/base64_digits.hpp>

#include "formats/common/characters.hpp"

namespace profwire::detail {

// For each character, one more than its value as a digit, or 0 if it is none.
inline constexpr std::array<std::uint8_t, 256> base64_ranks = [] {
  std::array<std::uint8_t, 256> ranks = {};
  for (std::uint8_t rank = 1; rank <= 64; ++rank) ranks[byte_of(base64_digits[rank - 1])] = rank;
  ranks['-'] = ranks['+'];
  ranks['_'] = ranks['/'];
  return ranks;
}();

// Decodes `text` in place, from the standard or the URL-safe alphabet. Padding may be left out, but
// must be right if it is there. After a failure, `text` holds the bytes decoded before the error.
inline bool decode_base64(std::string& text) {
  std::string_view digits = text;
  for (int i = 0; i < 2 && text.size() % 4 == 0 && !digits.empty() && digits.back() == '='; ++i) {
    digits.remove_suffix(1);
  }
  char* to = text.data();
  std::uint32_t pending = 0;
  unsigned pending_bits = 0;
  for (; !digits.empty() && base64_ranks[byte_of(digits[0])] != 0; digits.remove_prefix(1)) {
    pending = (pending << 6U) | (base64_ranks[byte_of(digits[0])] - 1U);
    pending_bits += 6;
    if (pending_bits < 8) continue;
    pending_bits -= 8;
    *to++ = static_cast<char>(pending >> pending_bits);
  }
  text.resize(static_cast<std::size_t>(to - text.data()));
  // Six bits left over mean that the last group had one digit, which is too few for a byte.
  return digits.empty() && pending_bits != 6;
}

}  // namespace profwire::detail
