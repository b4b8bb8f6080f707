#include "formats/common/base64.hpp"

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "formats/common/characters.hpp"

namespace profwire::detail {
namespace {

struct Base64Values {
  static constexpr std::uint8_t none = 64;

  constexpr Base64Values() {
    for (std::uint8_t& value : of) value = none;
    for (std::uint8_t i = 0; i < 64; ++i) of[byte_of(base64_digits[i])] = i;
    of[byte_of('-')] = of[byte_of('+')];
    of[byte_of('_')] = of[byte_of('/')];
  }
  std::uint8_t of[256] = {};
};
constexpr Base64Values base64_values;

}  // namespace

bool decode_base64(std::string& text) {
  std::string_view digits = text;
  for (int i = 0; i < 2 && text.size() % 4 == 0 && !digits.empty() && digits.back() == '='; ++i) {
    digits.remove_suffix(1);
  }
  char* to = text.data();
  std::uint32_t pending = 0;
  unsigned pending_bits = 0;
  for (; !digits.empty(); digits.remove_prefix(1)) {
    const std::uint8_t value = base64_values.of[byte_of(digits.front())];
    if (value == Base64Values::none) break;
    pending = (pending << 6U) | value;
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
