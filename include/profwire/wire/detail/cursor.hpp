// Bounds-checked reads of the wire format's parts. Everything that reads binary input is built on
// these.
#pragma once

#include <profwire/wire/format.hpp>
#include <profwire/wire/status_code.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

struct Cursor {
  const std::uint8_t* at;
  const std::uint8_t* end;

  PROFWIRE_DETAIL_INLINE std::size_t left() const { return static_cast<std::size_t>(end - at); }
};

// Bits beyond the 64th are dropped, as libprotobuf drops them.
PROFWIRE_DETAIL_NOINLINE StatusCode parse_varint(Cursor& in, std::size_t max_size,
                                                 std::uint64_t& value) {
  if (in.at != in.end && *in.at < 0x80) {
    value = *in.at++;
    return StatusCode::ok;
  }
  std::size_t size = 0;
  do {
    if (size == max_size) return StatusCode::malformed;
    if (size == in.left()) return StatusCode::truncated;
  } while (in.at[size++] >= 0x80);
  in.at += size;
  // From the last byte back, so that every shift is by a constant: 32-bit cores need no helper.
  std::uint64_t bits = 0;
  for (const std::uint8_t* byte = in.at; size != 0; --size) bits = (bits << 7U) | (*--byte & 0x7FU);
  value = bits;
  return StatusCode::ok;
}

PROFWIRE_DETAIL_INLINE bool is_valid_tag(std::uint32_t tag) {
  return number_of(tag) != 0 && wire_type_of(tag) <= WireType::fixed32;
}

// Post: after a failure the tag is 0.
inline StatusCode parse_tag(Cursor& in, std::uint32_t& tag) {
  tag = 0;
  std::uint64_t value;
  const StatusCode code = parse_varint(in, max_varint32_size, value);
  if (code != StatusCode::ok) return code;
  const auto low = static_cast<std::uint32_t>(value);
  if (value >> 32U != 0 || !is_valid_tag(low)) return StatusCode::malformed;
  tag = low;
  return code;
}

// Post: on success, that many bytes follow.
inline StatusCode parse_length(Cursor& in, std::size_t& length) {
  std::uint64_t value;
  const StatusCode code = parse_varint(in, max_varint32_size, value);
  if (code != StatusCode::ok) return code;
  if (value > max_message_size) return StatusCode::too_large;
  length = static_cast<std::size_t>(value);
  return length <= in.left() ? StatusCode::ok : StatusCode::truncated;
}

// A value of any wire type but a group's start or end. `bits` gets a number's bits, or the length
// of a payload, which then ends at in.at.
inline StatusCode parse_value(Cursor& in, WireType type, std::uint64_t& bits) {
  if (type == WireType::varint) return parse_varint(in, max_varint_size, bits);
  std::size_t size;
  if (type == WireType::length_delimited) {
    const StatusCode code = parse_length(in, size);
    if (code != StatusCode::ok) return code;
    bits = size;
  } else {
    size = type == WireType::fixed32 ? 4 : 8;
    if (size > in.left()) return StatusCode::truncated;
    const std::uint64_t high = size == 8 ? load_little<std::uint32_t>(in.at + 4) : 0;
    bits = high << 32U | load_little<std::uint32_t>(in.at);
  }
  in.at += size;
  return StatusCode::ok;
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
