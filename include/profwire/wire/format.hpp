// The constants and arithmetic of the protobuf wire format.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire {

enum class WireType : std::uint8_t {
  varint = 0,
  fixed64 = 1,
  length_delimited = 2,
  start_group = 3,
  end_group = 4,
  fixed32 = 5,
};

inline constexpr std::uint32_t max_field_number = 0x1FFFFFFF;
inline constexpr std::uint32_t max_message_size = 0x7FFFFFFF;
inline constexpr std::uint32_t default_max_depth = 4096;

constexpr std::uint32_t zigzag_encode32(std::int32_t value) {
  return (static_cast<std::uint32_t>(value) << 1U) ^ (value < 0 ? ~std::uint32_t{0} : 0U);
}
constexpr std::uint64_t zigzag_encode64(std::int64_t value) {
  return (static_cast<std::uint64_t>(value) << 1U) ^ (value < 0 ? ~std::uint64_t{0} : 0U);
}
constexpr std::int32_t zigzag_decode32(std::uint32_t value) {
  return static_cast<std::int32_t>((value >> 1U) ^ (0U - (value & 1U)));
}
constexpr std::int64_t zigzag_decode64(std::uint64_t value) {
  return static_cast<std::int64_t>((value >> 1U) ^ (0U - (value & 1U)));
}

namespace detail {

inline constexpr std::size_t max_varint_size = 10;
inline constexpr std::size_t max_varint32_size = 5;

constexpr std::uint32_t make_tag(std::uint32_t number, WireType type) {
  return (number << 3U) | static_cast<std::uint32_t>(type);
}
constexpr std::uint32_t number_of(std::uint32_t tag) { return tag >> 3U; }
constexpr WireType wire_type_of(std::uint32_t tag) { return static_cast<WireType>(tag & 7U); }
constexpr bool is_group_tag(std::uint32_t tag) {
  return wire_type_of(tag) == WireType::start_group || wire_type_of(tag) == WireType::end_group;
}

constexpr std::size_t varint_size(std::uint64_t value) {
  std::size_t size = 1;
  while ((value >>= 7U) != 0) ++size;
  return size;
}

// Pre: `at` has room for varint_size(value). Returns the end of what it wrote.
inline std::uint8_t* write_varint(std::uint8_t* at, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) *at++ = static_cast<std::uint8_t>(value | 0x80U);
  *at++ = static_cast<std::uint8_t>(value);
  return at;
}

}  // namespace detail
}  // namespace profwire
