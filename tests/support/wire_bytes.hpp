// Encoded fields put together by hand, for input that no encoder would write.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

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

// A string or a submessage.
inline std::string payload_field(std::uint32_t number, std::string_view bytes) {
  return varint_bytes((number << 3U) | 2U) + with_length(bytes);
}

// `innermost` inside `depth` submessages that all have this number, built in linear time.
inline std::string nested_fields(std::uint32_t number, std::size_t depth,
                                 std::string_view innermost) {
  std::string reversed(innermost.rbegin(), innermost.rend());
  for (std::size_t level = 0; level != depth; ++level) {
    const std::string head = varint_bytes((number << 3U) | 2U) + varint_bytes(reversed.size());
    reversed.append(head.rbegin(), head.rend());
  }
  return {reversed.rbegin(), reversed.rend()};
}

}  // namespace profwire::test
