// Bounds-checked reads of the wire format's parts. Everything that reads binary input is built on
// these.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/wire/detail/words.hpp>
#include <profwire/wire/format.hpp>
#include <profwire/wire/status_code.hpp>

namespace profwire::detail {

struct Cursor {
  const std::uint8_t* at;
  const std::uint8_t* end;

  PROFWIRE_DETAIL_INLINE std::size_t left() const { return static_cast<std::size_t>(end - at); }
};

// Bits beyond the 64th are dropped, as libprotobuf drops them.
PROFWIRE_DETAIL_NOINLINE StatusCode parse_varint(Cursor& in, std::size_t max_size,
                                                 std::uint64_t& value) {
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

// The read_ functions are the parse_ functions for hot loops: they tell only whether they worked,
// and give the cursor's address to no one, so that it stays in registers.

struct ParsedVarint {
  const std::uint8_t* after;  // null on failure
  std::uint64_t value;
};

// Pre, for both: the first byte is not the last.
PROFWIRE_DETAIL_INLINE bool ends_at_second_byte(Cursor in) {
  return in.left() >= 2 && in.at[1] < 0x80;
}
PROFWIRE_DETAIL_INLINE std::uint64_t value_of_two_bytes(Cursor in) {
  return std::uint64_t{in.at[0]} - 0x80 + (std::uint64_t{in.at[1]} << 7U);
}

// Out of line, so that its caller needs no stack frame.
PROFWIRE_DETAIL_NOINLINE ParsedVarint parse_any_varint(Cursor in) {
  std::uint64_t value = 0;
  const bool ok = parse_varint(in, max_varint_size, value) == StatusCode::ok;
  return {ok ? in.at : nullptr, value};
}

// By the word, so that the length costs no branch.
PROFWIRE_DETAIL_NOINLINE ParsedVarint parse_long_varint(Cursor in) {
  if (ends_at_second_byte(in)) return {in.at + 2, value_of_two_bytes(in)};
  if (in.left() >= 8) {
    const auto bytes = load_little<std::uint64_t>(in.at);
    if (bytes == UINT64_MAX && in.left() >= 10 && load_little<std::uint16_t>(in.at + 8) == 0x01FF) {
      return {in.at + 10, UINT64_MAX};  // -1, TensorFlow's "unknown"
    }
    const std::uint64_t ends = ~bytes & high_bits;
    if (ends != 0) {
      return {in.at + lowest_set_bit(ends) / 8 + 1,
              compact_varint_bytes(bytes & (ends ^ (ends - 1)))};
    }
  }
  return parse_any_varint(in);
}

PROFWIRE_DETAIL_NOINLINE ParsedVarint parse_long_length(Cursor in) {
  if (ends_at_second_byte(in)) return {in.at + 2, value_of_two_bytes(in)};
  std::size_t length = 0;
  const bool ok = parse_length(in, length) == StatusCode::ok;
  return {ok ? in.at : nullptr, length};
}

// `InlinesTwo` spends more code to save a call on values of two bytes. Pre: in.left() >= 1.
template <bool InlinesTwo = false>
PROFWIRE_DETAIL_HOT bool read_varint(Cursor& in, std::uint64_t& value) {
  if constexpr (favor_speed) {
    const std::uint64_t first = in.at[0];
    if (PROFWIRE_DETAIL_LIKELY(first < 0x80)) {
      value = first;
      in.at += 1;
      return true;
    }
    if (InlinesTwo && ends_at_second_byte(in)) {
      value = value_of_two_bytes(in);
      in.at += 2;
      return true;
    }
    const ParsedVarint parsed = parse_long_varint(in);
    if (PROFWIRE_DETAIL_UNLIKELY(parsed.after == nullptr)) return false;
    in.at = parsed.after;
    value = parsed.value;
    return true;
  } else {
    return parse_varint(in, max_varint_size, value) == StatusCode::ok;
  }
}

// Reads a length and steps over that many bytes, which become `payload`. Pre: in.left() >= 1.
PROFWIRE_DETAIL_HOT bool read_payload(Cursor& in, Cursor& payload) {
  std::size_t length = 0;
  if constexpr (favor_speed) {
    length = in.at[0];
    if (PROFWIRE_DETAIL_LIKELY(length < 0x80)) {
      in.at += 1;
    } else {
      const ParsedVarint parsed = parse_long_length(in);
      if (parsed.after == nullptr) return false;
      in.at = parsed.after;
      length = static_cast<std::size_t>(parsed.value);
    }
    if (PROFWIRE_DETAIL_UNLIKELY(length > in.left())) return false;
  } else {
    if (parse_length(in, length) != StatusCode::ok) return false;
  }
  payload = {in.at, in.at + length};
  in.at = payload.end;
  return true;
}

template <class Unsigned>
PROFWIRE_DETAIL_HOT bool read_fixed(Cursor& in, Unsigned& value) {
  if (PROFWIRE_DETAIL_UNLIKELY(in.left() < sizeof value)) return false;
  value = load_little<Unsigned>(in.at);
  in.at += sizeof value;
  return true;
}

}  // namespace profwire::detail
