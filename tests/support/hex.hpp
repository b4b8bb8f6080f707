// Bytes written in hex.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace profwire::test {

// Spaces are ignored, and "-" is empty.
inline std::string from_hex(std::string_view hex) {
  std::string bytes;
  std::string digits;
  for (const char digit : hex) {
    if (digit != ' ' && digit != '-') digits += digit;
    if (digits.size() < 2) continue;
    bytes += static_cast<char>(std::stoi(digits, nullptr, 16));
    digits.clear();
  }
  if (!digits.empty()) throw std::invalid_argument("odd number of hex digits");
  return bytes;
}

inline std::string to_hex(std::string_view bytes) {
  std::string hex;
  for (const char byte : bytes) {
    hex += "0123456789abcdef"[static_cast<unsigned char>(byte) / 16];
    hex += "0123456789abcdef"[static_cast<unsigned char>(byte) % 16];
  }
  return hex;
}

// Hex with its spaces taken out, to compare with to_hex().
inline std::string squeezed(std::string_view hex) { return to_hex(from_hex(hex)); }

}  // namespace profwire::test
