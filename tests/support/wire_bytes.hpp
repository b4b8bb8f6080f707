// Encoded fields put together by the encoding guide, with no help from the library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/text.hpp"

namespace profwire::test {

inline std::string varint_bytes(std::uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes + static_cast<char>(value);
}

inline std::string with_length(std::string_view bytes) {
  return varint_bytes(bytes.size()).append(bytes);
}

inline std::string number_field(std::uint32_t number, std::uint64_t value) {
  return varint_bytes(number << 3U) + varint_bytes(value);
}

// The tag and the length, which need not be true.
inline std::string payload_header(std::uint32_t number, std::uint64_t length) {
  return varint_bytes((number << 3U) | 2U) + varint_bytes(length);
}

// A string or a submessage.
inline std::string payload_field(std::uint32_t number, std::string_view bytes) {
  return payload_header(number, bytes.size()).append(bytes);
}

// `innermost` inside `depth` submessages that take these numbers in turn, built in linear time.
inline std::string nested_fields(const std::vector<std::uint32_t>& numbers, std::size_t depth,
                                 std::string_view innermost = "") {
  constexpr std::size_t longest_header = 10;
  std::size_t start = depth * longest_header;
  std::string bytes = std::string(start, '\0').append(innermost);
  while (depth-- != 0) {
    const std::string header =
        payload_header(numbers[depth % numbers.size()], bytes.size() - start);
    start -= header.size();
    header.copy(&bytes[start], header.size());
  }
  return bytes.substr(start);
}

// Under number 99, which no schema has.
inline std::string nested_groups(std::size_t depth) {
  return repeat(varint_bytes((99U << 3U) | 3U), depth) +
         repeat(varint_bytes((99U << 3U) | 4U), depth);
}

}  // namespace profwire::test
