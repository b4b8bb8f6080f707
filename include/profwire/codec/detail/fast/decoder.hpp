// The fast engine's state during one decode, and the parts of decoding that do not depend on the
// message's type.
#pragma once

#include <profwire/codec/detail/decode_state.hpp>
#include <profwire/codec/detail/fast/read.hpp>
#include <profwire/wire/detail/skip.hpp>

namespace profwire::detail::fast {

// The fast path never parses a tag. It loads the next two bytes, which hold any tag up to that of
// field 2047, and compares them with constants. This returns 0, which matches no tag, unless both
// bytes exist. So after a one-byte tag has matched, the first byte of its value is known to be
// there.
PROFWIRE_DETAIL_INLINE std::uint32_t peek_tag(const Cursor& in) {
  return PROFWIRE_DETAIL_LIKELY(has_left(in, 2)) ? load_little<std::uint16_t>(in.at) : 0U;
}

// The constant to compare peek_tag() with: the tag's varint as a little-endian number. A tag of
// over two bytes gets a value that peek_tag() never gives, so it matches only after
// Decoder::skip_to_known_field has parsed it.
constexpr std::uint32_t tag_bytes_of(std::uint32_t tag) {
  if (tag < 0x80) return tag;
  if (tag < 0x4000) return (tag & 0x7FU) | 0x80U | ((tag >> 7U) << 8U);
  return 0x10000;
}

class Decoder : public DecodeState {
 public:
  using DecodeState::DecodeState;

  // The tag that skip_to_known_field() stopped at.
  std::uint32_t known_tag = 0;

  // Records a fault that is not in the wire format, such as bad UTF-8 or a full arena. `at` is
  // anywhere in the faulty field after its first byte, up to its end. For a fault in the wire
  // format, the hot path only returns false, and locate_error() finds it again.
  PROFWIRE_DETAIL_INLINE bool fail(StatusCode code, const std::uint8_t* at) {
    code_ = code;
    fault_at_ = at;
    return false;
  }

  PROFWIRE_DETAIL_INLINE bool fail_to_allocate(const std::uint8_t* at) {
    note_full_arena(at);
    return false;
  }

  // Copies a string into the arena; null on failure. This wraps the failure too, because GCC would
  // move the code of every string field off the straight path if it saw a cold call there.
  PROFWIRE_DETAIL_NOINLINE const std::uint8_t* copy_text_or_fail(const std::uint8_t* at,
                                                                 std::size_t size) {
    const std::uint8_t* const copy = copy_text(at, size);
    if (copy == nullptr) fail_to_allocate(at);
    return copy;
  }

  // Before a submessage or map entry that ends at `end`; leave() comes after it.
  PROFWIRE_DETAIL_INLINE bool enter(const std::uint8_t* end) {
    if (PROFWIRE_DETAIL_UNLIKELY(depth_left == 0)) return fail(StatusCode::too_deep, end);
    --depth_left;
    return true;
  }
  PROFWIRE_DETAIL_INLINE void leave() { ++depth_left; }

  // Works out the status after a failure, by parsing the message from `begin` to `end` again, field
  // by field. The faulty field is the first that does not parse, or the one that holds the place
  // given to fail(). Every enclosing message calls this as the failure unwinds, but only the
  // innermost call does anything.
  PROFWIRE_DETAIL_COLD void locate_error(const std::uint8_t* begin, const std::uint8_t* end) {
    Cursor in{begin, end};
    while (status().ok()) {
      const std::uint8_t* const field = in.at;
      std::uint32_t tag = 0;
      StatusCode code = parse_tag(in, tag);
      if (code == StatusCode::ok) code = skip_value(in, tag, depth_left);
      if (code == StatusCode::ok && fault_at_ != nullptr && in.at >= fault_at_) code = code_;
      set_status(code, begin, field, tag);
    }
  }

  // The slow path, for whatever a pass in field order could not read: an unknown field, a field out
  // of order, or a padded or long tag. It parses fields from `at` until one has a tag in
  // `known_tags`, a list that ends with 0. Those before it are appended to `unknown`, or dropped if
  // that is null. It sets known_tag to the known tag, or to 0 at the end, and returns null on
  // failure.
  //
  // Otherwise it returns the position short_tag_size() bytes before the value. The next pass steps
  // over that many bytes, and so lands on the value even if the tag was padded.
  PROFWIRE_DETAIL_NOINLINE const std::uint8_t* skip_to_known_field(const std::uint8_t* at,
                                                                   const std::uint8_t* end,
                                                                   const std::uint32_t* known_tags,
                                                                   UnknownFields* unknown) {
    for (Cursor in{at, end}; in.left() != 0;) {
      const std::uint8_t* const field = in.at;
      if (parse_tag(in, known_tag) != StatusCode::ok || in.left() == 0) return nullptr;
      for (const std::uint32_t* known = known_tags; *known != 0; ++known) {
        if (*known == known_tag) return in.at - short_tag_size(known_tag);
      }
      if (skip_value(in, known_tag, depth_left) != StatusCode::ok) return nullptr;
      const Bytes bytes(field, static_cast<std::size_t>(in.at - field));
      if (unknown != nullptr && !append_unknown(*unknown, bytes, arena)) {
        fail_to_allocate(in.at);
        return nullptr;
      }
    }
    known_tag = 0;
    return end;
  }

 private:
  PROFWIRE_DETAIL_COLD void note_full_arena(const std::uint8_t* at) {
    fail(MemoryLimit::failure(arena), at);
  }

  const std::uint8_t* fault_at_ = nullptr;
  StatusCode code_ = StatusCode::ok;
};

// Whether the next field has `Tag`, and at least one byte of its value exists.
template <std::uint32_t Tag>
PROFWIRE_DETAIL_INLINE bool is_next(std::uint32_t tag_bytes, [[maybe_unused]] const Cursor& in,
                                    [[maybe_unused]] const Decoder& decoder) {
  if constexpr (short_tag_size(Tag) == 1) {
    return static_cast<std::uint8_t>(tag_bytes) == Tag;
  } else if constexpr (short_tag_size(Tag) == 2) {
    return tag_bytes == tag_bytes_of(Tag) && PROFWIRE_DETAIL_LIKELY(has_left(in, 3));
  } else {
    return tag_bytes == tag_bytes_of(Tag) && decoder.known_tag == Tag;
  }
}

}  // namespace profwire::detail::fast
