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

inline StatusCode parse_tag(Cursor& in, std::uint32_t& tag) {
  std::uint64_t value = 0;
  const StatusCode code = parse_varint(in, max_varint32_size, value);
  tag = static_cast<std::uint32_t>(value);
  if (code != StatusCode::ok) return code;
  const bool valid = tag == value && number_of(tag) != 0 && (tag & 7U) <= 5;
  return valid ? StatusCode::ok : StatusCode::malformed;
}

// Post: on success, that many bytes follow.
inline StatusCode parse_length(Cursor& in, std::size_t& length) {
  std::uint64_t value = 0;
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
  std::size_t size = type == WireType::fixed32 ? 4 : 8;
  if (type == WireType::length_delimited) {
    const StatusCode code = parse_length(in, size);
    if (code != StatusCode::ok) return code;
    bits = size;
  } else if (size > in.left()) {
    return StatusCode::truncated;
  } else {
    bits = size == 4 ? load_little<std::uint32_t>(in.at) : load_little<std::uint64_t>(in.at);
  }
  in.at += size;
  return StatusCode::ok;
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
