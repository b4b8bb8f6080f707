// The parse_ functions of cursor.hpp, made for hot loops: they tell only whether they worked, and
// give the cursor's address to no one, so that it stays in registers.
#pragma once

#include <profwire/wire/detail/cursor.hpp>
#include <profwire/wire/detail/words.hpp>

namespace profwire::detail::fast {

struct ParsedVarint {
  const std::uint8_t* after;  // null on failure
  std::uint64_t value;
};

// In these two, the first byte of the varint at `in` says that another follows.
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
PROFWIRE_DETAIL_INLINE bool read_varint(Cursor& in, std::uint64_t& value) {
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
}

// Reads a length and steps over that many bytes, which become `payload`. Pre: in.left() >= 1.
PROFWIRE_DETAIL_INLINE bool read_payload(Cursor& in, Cursor& payload) {
  std::size_t length = in.at[0];
  if (PROFWIRE_DETAIL_LIKELY(length < 0x80)) {
    in.at += 1;
  } else {
    const ParsedVarint parsed = parse_long_length(in);
    if (parsed.after == nullptr) return false;
    in.at = parsed.after;
    length = static_cast<std::size_t>(parsed.value);
  }
  if (PROFWIRE_DETAIL_UNLIKELY(length > in.left())) return false;
  payload = {in.at, in.at + length};
  in.at = payload.end;
  return true;
}

template <class Unsigned>
PROFWIRE_DETAIL_INLINE bool read_fixed(Cursor& in, Unsigned& value) {
  if (PROFWIRE_DETAIL_UNLIKELY(in.left() < sizeof value)) return false;
  value = load_little<Unsigned>(in.at);
  in.at += sizeof value;
  return true;
}

}  // namespace profwire::detail::fast
