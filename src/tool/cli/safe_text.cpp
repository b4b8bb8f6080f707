#include "tool/cli/safe_text.hpp"

#include <cstddef>
#include <cstdint>

#include <profwire/wire/utf8.hpp>

namespace profwire::tool {
namespace {

std::uint32_t code_point_at(const std::uint8_t* at, std::size_t size) {
  std::uint32_t code = size == 1 ? at[0] : at[0] & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) code = (code << 6U) | (at[i] & 0x3FU);
  return code;
}

bool steers_terminal(std::uint32_t code) {
  const bool is_control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool marks_direction = code == 0x061C || code == 0x200E || code == 0x200F;
  const bool breaks_or_reorders =
      (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return is_control || marks_direction || breaks_or_reorders;
}

void append_spelled_out(std::string& text, std::uint32_t code, bool is_one_byte) {
  switch (code) {
    case '\n': text += "\\n"; return;
    case '\r': text += "\\r"; return;
    case '\t': text += "\\t"; return;
    default: text += is_one_byte ? "\\x" : "\\u";
  }
  for (unsigned digit = is_one_byte ? 2 : 4; digit-- != 0;) {
    text += "0123456789abcdef"[(code >> (4 * digit)) & 0xFU];
  }
}

}  // namespace

std::string safe_text(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  const Bytes bytes(text);
  for (std::size_t at = 0; at != bytes.size();) {
    const std::size_t valid_size = detail::utf8_character_size(bytes.data() + at, bytes.end());
    const std::size_t size = valid_size != 0 ? valid_size : 1;
    const std::uint32_t code = code_point_at(bytes.data() + at, size);
    if (valid_size == 0 || steers_terminal(code)) {
      append_spelled_out(safe, code, size == 1);
    } else {
      safe.append(text.data() + at, size);
    }
    at += size;
  }
  return safe;
}

}  // namespace profwire::tool
