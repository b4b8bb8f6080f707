// Large and deep inputs, put together from raw bytes in linear time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace profwire::test::inputs {

inline std::string varint(std::uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

inline std::string number_field(std::uint64_t number, std::uint64_t value) {
  return varint(number << 3U) + varint(value);
}

// The tag and the length, which need not be true.
inline std::string header(std::uint64_t number, std::uint64_t length) {
  return varint(number << 3U | 2U) + varint(length);
}

inline std::string bytes_field(std::uint64_t number, const std::string& payload) {
  return header(number, payload.size()) + payload;
}

inline std::string times(std::size_t count, std::string_view piece) {
  std::string all;
  all.reserve(count * piece.size());
  for (; count != 0; --count) all += piece;
  return all;
}

// Under number 99, which no schema has.
inline std::string nested_groups(std::size_t levels) {
  return times(levels, varint(99 << 3U | 3U)) + times(levels, varint(99 << 3U | 4U));
}

}  // namespace profwire::test::inputs
