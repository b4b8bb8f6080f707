// The encoder's buffer with shortcuts for speed: one check of the room covers many fields, and
// values are written by the word. A word may spill over the bytes before a value, which is
// harmless, as they are yet to be written.
#pragma once

#include <profwire/codec/detail/fast/output.hpp>
#include <profwire/wire/detail/words.hpp>

namespace profwire::detail::fast {

// Writes scalars where the room is known to be there.
struct UncheckedOutput {
  using Position = std::uint8_t*;

  // The most that one field touches: a ten-byte varint, and the word that a long tag is written as.
  static constexpr std::size_t field_room = max_varint_size + sizeof(std::uint64_t);

  PROFWIRE_DETAIL_INLINE static Position varint(Position at, std::uint32_t tag,
                                                std::uint64_t value) {
    if (PROFWIRE_DETAIL_LIKELY(value < 0x80)) {
      *--at = static_cast<std::uint8_t>(value);
    } else if (value < 0x4000) {
      at = put_two(at, static_cast<std::uint32_t>(value));
    } else {
      at = put_long(at, value);
    }
    return put_tag(at, tag);
  }

  template <class Unsigned>
  PROFWIRE_DETAIL_INLINE static Position fixed(Position at, std::uint32_t tag, Unsigned value) {
    store_little(at - sizeof value, value);
    return put_tag(at - sizeof value, tag);
  }

 private:
  // Pre: value is from 2^7 to 2^14 - 1.
  PROFWIRE_DETAIL_INLINE static Position put_two(Position at, std::uint32_t value) {
    store_little(at - 2, static_cast<std::uint16_t>(value + (value & 0x3F80U) + 0x80U));
    return at - 2;
  }

  PROFWIRE_DETAIL_NOINLINE static Position put_long(Position at, std::uint64_t value) {
    if (value == UINT64_MAX) {  // -1, TensorFlow's "unknown"
      store_little(at - 10, UINT64_MAX);
      put_two(at, 0xFF);
      return at - 10;
    }
    const std::uint64_t bytes = spread_varint_bytes(value);
    const auto top = static_cast<std::uint32_t>(value >> 56U);
    if (top == 0) {
      const std::size_t size = varint_size_by_bits(value);
      store_little(at - 8, (bytes << (64 - 8 * size)) | (high_bits >> 8U));
      return at - size;
    }
    if (top < 0x80) {
      *--at = static_cast<std::uint8_t>(top);
    } else {
      at = put_two(at, top);
    }
    store_little(at - 8, bytes | high_bits);
    return at - 8;
  }

  PROFWIRE_DETAIL_INLINE static Position put_tag(Position at, std::uint32_t tag) {
    if (tag == 0) return at;
    if (PROFWIRE_DETAIL_LIKELY(tag < 0x80)) {
      *--at = static_cast<std::uint8_t>(tag);
      return at;
    }
    return tag < 0x4000 ? put_two(at, tag) : put_long(at, tag);
  }
};

class WordOutput : public BufferOutput {
 public:
  static constexpr bool has_shortcuts = true;
  static constexpr std::size_t longest_batch = 16;

  PROFWIRE_DETAIL_INLINE WordOutput(std::uint8_t* begin, const EncodeOptions& options)
      : BufferOutput(begin, options),
        one_field_in_(address_of(begin) + UncheckedOutput::field_room) {}

  // Between these two, up to `fields` scalars go through UncheckedOutput. Near the buffer's start
  // they are led to spare room, and copied from there with a check.
  PROFWIRE_DETAIL_INLINE Position open_batch(Position at, std::size_t fields) {
    if (PROFWIRE_DETAIL_LIKELY(has_room_for_fields(at, fields))) return at;
    diverted_from_ = at;
    diverted_ = true;
    return spare_ + sizeof spare_;
  }
  PROFWIRE_DETAIL_INLINE Position close_batch(Position at) {
    return PROFWIRE_DETAIL_UNLIKELY(diverted_) ? copy_back(at) : at;
  }

  PROFWIRE_DETAIL_INLINE Position varint(Position at, std::uint32_t tag, std::uint64_t value) {
    if (PROFWIRE_DETAIL_UNLIKELY(!has_room_for_fields(at, 1))) {
      return BufferOutput::varint(at, tag, value);
    }
    return UncheckedOutput::varint(at, tag, value);
  }

  template <class Unsigned>
  PROFWIRE_DETAIL_INLINE Position fixed(Position at, std::uint32_t tag, Unsigned value) {
    if (PROFWIRE_DETAIL_UNLIKELY(!has_room_for_fields(at, 1))) {
      return BufferOutput::fixed(at, tag, value);
    }
    return UncheckedOutput::fixed(at, tag, value);
  }

  // A tag and a length of one byte each, which most submessages and strings have.
  PROFWIRE_DETAIL_INLINE bool takes_short_head(const std::uint8_t* at, std::uint32_t tag,
                                               std::size_t size) const {
    // The 1 makes a tag of 0 wrap. It would let 0x80 in, but that is no submessage's tag.
    return (size | (tag - 1U)) < 0x80 && has_room_for_fields(at, 1);
  }
  PROFWIRE_DETAIL_INLINE static Position short_head(Position at, std::uint32_t tag,
                                                    std::size_t size) {
    at[-1] = static_cast<std::uint8_t>(size);
    at[-2] = static_cast<std::uint8_t>(tag);
    return at - 2;
  }

  // Short text is copied and checked in one pass. Out of line, to keep compiling quick.
  template <bool ChecksUtf8>
  PROFWIRE_DETAIL_NOINLINE Position text(Position at, std::uint32_t tag, const std::uint8_t* data,
                                         std::size_t size) {
    if (PROFWIRE_DETAIL_LIKELY((size | tag) < 0x80 && address_of(at) >= one_field_in_ + size)) {
      const bool ascii = copy_and_test_ascii(at - size, data, size);
      if (PROFWIRE_DETAIL_LIKELY(!ChecksUtf8 || ascii)) return short_head(at - size, tag, size);
    }
    return BufferOutput::text<ChecksUtf8>(at, tag, data, size);
  }

 private:
  PROFWIRE_DETAIL_INLINE static std::uintptr_t address_of(const std::uint8_t* at) {
    return reinterpret_cast<std::uintptr_t>(at);
  }

  PROFWIRE_DETAIL_INLINE bool has_room_for_fields(const std::uint8_t* at, std::size_t count) const {
    return address_of(at) >= one_field_in_ + (count - 1) * UncheckedOutput::field_room;
  }

  PROFWIRE_DETAIL_COLD Position copy_back(const std::uint8_t* first) {
    diverted_ = false;
    return raw(diverted_from_, first, size_between(first, spare_ + sizeof spare_));
  }

  std::uintptr_t one_field_in_;  // a number, as it may lie beyond a short buffer
  bool diverted_ = false;
  Position diverted_from_ = nullptr;  // null for an empty buffer too, hence the flag
  std::uint8_t spare_[longest_batch * UncheckedOutput::field_room];
};

}  // namespace profwire::detail::fast
