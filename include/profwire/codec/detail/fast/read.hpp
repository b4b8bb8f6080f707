// Faster forms of the parse_ functions in cursor.hpp. They return a bool and not a StatusCode.
// Those that are not inlined take the cursor by value, so that the caller can keep it in registers.
#pragma once

#include <profwire/wire/detail/cursor.hpp>
#include <profwire/wire/detail/words.hpp>

namespace profwire::detail::fast {

// in.left() >= size, for a size below 2^31. On 64-bit machines the sum cannot wrap, and the caller
// mostly needs it next anyway.
PROFWIRE_DETAIL_INLINE bool has_left(Cursor in, std::size_t size) {
  if constexpr (sizeof(std::uintptr_t) >= 8) {
    return address_of(in.at) + size <= address_of(in.end);
  } else {
    return in.left() >= size;
  }
}

struct ParsedVarint {
  const std::uint8_t* after;  // null on failure
  std::uint64_t value;
};

// These two are for a varint at `in` that has at least two bytes, as the top bit of its first
// shows.
PROFWIRE_DETAIL_INLINE bool ends_at_second_byte(Cursor in) {
  return has_left(in, 2) && in.at[1] < 0x80;
}
PROFWIRE_DETAIL_INLINE std::uint64_t value_of_two_bytes(Cursor in) {
  return std::uint64_t{in.at[0]} - 0x80 + (std::uint64_t{in.at[1]} << 7U);
}

// Whether the varint at `in` is -1. That takes ten bytes, and TensorFlow writes it often, to mean
// "unknown".
PROFWIRE_DETAIL_INLINE bool is_minus_one(Cursor in) {
  return has_left(in, max_varint_size) && load_little<std::uint64_t>(in.at) == UINT64_MAX &&
         load_little<std::uint16_t>(in.at + 8) == 0x01FF;
}

// Parses a varint of two bytes or more. Up to eight bytes are decoded from one load, with no branch
// on their number.
PROFWIRE_DETAIL_NOINLINE ParsedVarint parse_long_varint(Cursor in) {
  if (ends_at_second_byte(in)) return {in.at + 2, value_of_two_bytes(in)};
  if (has_left(in, 3) && in.at[2] < 0x80) {
    // The 0x4000 is the top bit of the second byte.
    return {in.at + 3, value_of_two_bytes(in) - 0x4000 + (std::uint64_t{in.at[2]} << 14U)};
  }
  if (is_minus_one(in)) return {in.at + max_varint_size, UINT64_MAX};
  if (has_left(in, 8)) {
    const auto bytes = load_little<std::uint64_t>(in.at);
    // The varint ends at the first byte whose top bit is clear. ends ^ (ends - 1) is a mask of the
    // bytes up to and including that one.
    const std::uint64_t ends = ~bytes & high_bits;
    if (ends != 0) {
      return {in.at + lowest_set_bit(ends) / 8 + 1,
              compact_varint_bytes(bytes & (ends ^ (ends - 1)))};
    }
  }
  // parse_varint() gives the same, but a small message often ends in such a varint, and then takes
  // over a quarter longer to decode.
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && in.at != in.end; shift += 7) {
    const std::uint64_t byte = *in.at++;
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80) return {in.at, value};
  }
  return {nullptr, 0};
}

PROFWIRE_DETAIL_NOINLINE ParsedVarint parse_long_length(Cursor in) {
  if (ends_at_second_byte(in)) return {in.at + 2, value_of_two_bytes(in)};
  std::size_t length = 0;
  const bool ok = parse_length(in, length) == StatusCode::ok;
  return {ok ? in.at : nullptr, length};
}

// Which varints are read with no call. Each step costs code, and time to compile it.
enum class InlineVarints : std::uint8_t { one_byte, two_bytes, also_minus_one };

// Pre: in.left() >= 1.
template <InlineVarints Inlined = InlineVarints::one_byte>
PROFWIRE_DETAIL_INLINE bool read_varint(Cursor& in, std::uint64_t& value) {
  const std::uint64_t first = in.at[0];
  if (PROFWIRE_DETAIL_LIKELY(first < 0x80)) {
    value = first;
    in.at += 1;
    return true;
  }
  if (Inlined != InlineVarints::one_byte && ends_at_second_byte(in)) {
    value = value_of_two_bytes(in);
    in.at += 2;
    return true;
  }
  if (Inlined == InlineVarints::also_minus_one && is_minus_one(in)) {
    value = UINT64_MAX;
    in.at += max_varint_size;
    return true;
  }
  const ParsedVarint parsed = parse_long_varint(in);
  if (PROFWIRE_DETAIL_UNLIKELY(parsed.after == nullptr)) return false;
  in.at = parsed.after;
  value = parsed.value;
  return true;
}

// Reads a length and steps over that many bytes, which become `payload`. Pre: in.left() >= 1.
template <InlineVarints Inlined = InlineVarints::one_byte>
PROFWIRE_DETAIL_INLINE bool read_payload(Cursor& in, Cursor& payload) {
  std::size_t length = in.at[0];
  if (PROFWIRE_DETAIL_LIKELY(length < 0x80)) {
    in.at += 1;
  } else if (Inlined != InlineVarints::one_byte && ends_at_second_byte(in)) {
    length = static_cast<std::size_t>(value_of_two_bytes(in));
    in.at += 2;
  } else {
    const ParsedVarint parsed = parse_long_length(in);
    if (parsed.after == nullptr) return false;
    in.at = parsed.after;
    length = static_cast<std::size_t>(parsed.value);
  }
  if (PROFWIRE_DETAIL_UNLIKELY(!has_left(in, length))) return false;
  payload = {in.at, in.at + length};
  in.at = payload.end;
  return true;
}

template <class Unsigned>
PROFWIRE_DETAIL_INLINE bool read_fixed(Cursor& in, Unsigned& value) {
  if (PROFWIRE_DETAIL_UNLIKELY(!has_left(in, sizeof value))) return false;
  value = load_little<Unsigned>(in.at);
  in.at += sizeof value;
  return true;
}

}  // namespace profwire::detail::fast
