// The encoder's target that writes to a buffer, from its end towards its start.
//
// The usual writes check no bounds. Instead, the encoder calls ensure_space() at least once for
// every `fields_per_check` fields, and that makes sure of `margin` writable bytes before the
// position, which is more than so many fields can take. A long varint is stored as a whole word,
// whose unused part lands on the bytes before it. That is harmless, because those are written
// later.
//
// Near the buffer's start there is no such margin. So when the position comes within `margin` bytes
// of the start, ensure_space() moves it into spare_, a small array with a margin of its own, and
// the rest of the message is written there. finish() then copies that front part into the buffer.
//
//     buffer                    [ front | written in place ]
//     spare_           [ margin | front ]
//
// If the position gets into the margin of spare_, the message did not fit in the buffer.
#pragma once

#include <profwire/codec/detail/fast/output.hpp>
#include <profwire/codec/detail/fast/tuning.hpp>
#include <profwire/wire/detail/words.hpp>

namespace profwire::detail::fast {

inline constexpr std::size_t fields_per_check = 16;

class BufferOutput : public OutputBase {
 public:
  using Position = std::uint8_t*;

  PROFWIRE_DETAIL_INLINE BufferOutput(std::uint8_t* begin, const EncodeOptions& options)
      : OutputBase(options), lowest_safe_(address_of(begin) + margin), begin_(begin) {}

  // Records a failure. If the buffer has overflowed since the last ensure_space(), that happened
  // first, and is the one reported.
  PROFWIRE_DETAIL_COLD void fail(const std::uint8_t* at, StatusCode code, std::uint32_t number) {
    if (has_overflowed(at)) overflow();
    note_failure(code, number);
  }

  PROFWIRE_DETAIL_INLINE Position ensure_space(Position at) {
    return PROFWIRE_DETAIL_LIKELY(address_of(at) >= lowest_safe_) ? at : move_to_spare(at);
  }
  PROFWIRE_DETAIL_INLINE static void prefetch_room(const std::uint8_t* at) {
    prefetch(at, -prefetch_distance);
  }

  // Takes the last position, and returns where the bytes start in the buffer.
  PROFWIRE_DETAIL_INLINE Position finish(Position at) {
    if (!is_spare(at)) return at;
    if (has_overflowed(at)) at = overflow();
    const std::size_t offset = room_before(at);
    if (offset < front_size_) copy_bytes(begin_ + offset, at, front_size_ - offset);
    return begin_ + offset;
  }

  // These write a value and the tag before it, or no tag for 0, as in a packed run.

  PROFWIRE_DETAIL_INLINE static Position varint(Position at, std::uint32_t tag,
                                                std::uint64_t value) {
    if (PROFWIRE_DETAIL_LIKELY(value < 0x80)) {
      return tag != 0 ? put_short(at, tag, value) : put_one(at, value);
    }
    return put_tag(value < 0x4000 ? put_two(at, value) : put_long(at, value), tag);
  }

  template <class Unsigned>
  PROFWIRE_DETAIL_INLINE static Position fixed(Position at, std::uint32_t tag, Unsigned value) {
    store_little(at - sizeof value, value);
    return put_tag(at - sizeof value, tag);
  }

  // Writes the length of all that was written since the position was `end`, and the tag before it.
  // The subtraction is meaningless if the position has moved to spare_ since then, but the result
  // is never under 128 in that case, and long_length() works it out properly.
  PROFWIRE_DETAIL_INLINE Position length(Position at, std::uint32_t tag, const std::uint8_t* end) {
    const std::uintptr_t size = address_of(end) - address_of(at);
    if (PROFWIRE_DETAIL_LIKELY(size < 0x80)) return put_short(at, tag, size);
    if (size < 0x4000 && !has_moved()) return put_nonzero_tag(put_two(at, size), tag);
    return long_length(at, tag, end);
  }

  // Short text is copied and checked in one pass.
  template <bool ChecksUtf8>
  PROFWIRE_DETAIL_INLINE Position text(Position at, std::uint32_t tag, const std::uint8_t* data,
                                       std::size_t size) {
    if (PROFWIRE_DETAIL_LIKELY(size < 0x80 && address_of(at) >= lowest_safe_ + size)) {
      prefetch(data, -prefetch_distance);
      if (PROFWIRE_DETAIL_LIKELY(copy_and_test_ascii(at - size, data, size) || !ChecksUtf8)) {
        return put_short(at - size, tag, size);
      }
    }
    return any_text<ChecksUtf8>(at, tag, data, size);
  }

  // Copies bytes of any size, with a bounds check of its own, and then calls ensure_space().
  PROFWIRE_DETAIL_NOINLINE Position raw(Position at, const void* data, std::size_t size) {
    if (has_overflowed(at) || size > room_before(at)) return overflow();
    if (size != 0) copy_bytes(at -= size, data, size);
    return ensure_space(at);
  }

 private:
  // The most that is written between two checks: the fields, the head of the submessage that was
  // written before them, the head of their own message, and a word's spill.
  static constexpr std::size_t longest_field = max_varint32_size + max_varint_size;
  static constexpr std::size_t longest_head = 2 * max_varint32_size;  // a tag and a length
  static constexpr std::size_t margin =
      fields_per_check * longest_field + 2 * longest_head + sizeof(std::uint64_t);

  // Varints of one byte, of two, and of more.
  PROFWIRE_DETAIL_INLINE static Position put_one(Position at, std::uint64_t value) {
    at[-1] = static_cast<std::uint8_t>(value);
    return at - 1;
  }

  PROFWIRE_DETAIL_INLINE static Position put_two(Position at, std::uint64_t value) {
    // Adding the high seven bits to the value shifts them up by one, into the second byte.
    store_little(at - 2, static_cast<std::uint16_t>(value + (value & 0x3F80U) + 0x80U));
    return at - 2;
  }

  PROFWIRE_DETAIL_NOINLINE static Position put_long(Position at, std::uint64_t value) {
    if (value < 0x200000) {
      store_little(at - 4,
                   static_cast<std::uint32_t>(
                       ((value + (value & 0x1FFF80U) + 2 * (value & 0x1FC000U)) << 8U) |
                       0x808000U));
      return at - 3;
    }
    if (value == UINT64_MAX) {  // -1, TensorFlow's "unknown"
      store_little(at - 10, UINT64_MAX);
      put_two(at, 0xFF);
      return at - 10;
    }
    const std::uint64_t bytes = spread_varint_bytes(value);
    const std::uint64_t top = value >> 56U;
    if (top == 0) {
      const std::size_t size = varint_size_by_bits(value);
      store_little(at - 8, (bytes << (64 - 8 * size)) | (high_bits >> 8U));
      return at - size;
    }
    at = top < 0x80 ? put_one(at, top) : put_two(at, top);
    store_little(at - 8, bytes | high_bits);
    return at - 8;
  }

  PROFWIRE_DETAIL_INLINE static Position put_nonzero_tag(Position at, std::uint32_t tag) {
    if (PROFWIRE_DETAIL_LIKELY(tag < 0x80)) return put_one(at, tag);
    return tag < 0x4000 ? put_two(at, tag) : put_long(at, tag);
  }
  PROFWIRE_DETAIL_INLINE static Position put_tag(Position at, std::uint32_t tag) {
    return tag != 0 ? put_nonzero_tag(at, tag) : at;
  }

  // A tag and a varint of one byte, mostly in one store.
  PROFWIRE_DETAIL_INLINE static Position put_short(Position at, std::uint32_t tag,
                                                   std::uint64_t value) {
    if (PROFWIRE_DETAIL_UNLIKELY(tag >= 0x80)) return put_nonzero_tag(put_one(at, value), tag);
    store_little(at - 2, static_cast<std::uint16_t>(value * 256 + tag));
    return at - 2;
  }

  PROFWIRE_DETAIL_NOINLINE Position long_length(Position at, std::uint32_t tag,
                                                const std::uint8_t* end) {
    if (PROFWIRE_DETAIL_UNLIKELY(has_moved()))
      return varint(at, tag, room_before(end) - room_before(at));
    return varint(at, tag, address_of(end) - address_of(at));
  }

  template <bool ChecksUtf8>
  PROFWIRE_DETAIL_NOINLINE Position any_text(Position at, std::uint32_t tag,
                                             const std::uint8_t* data, std::size_t size) {
    if (ChecksUtf8 && !is_utf8(data, size)) fail(at, StatusCode::invalid_utf8, number_of(tag));
    return varint(raw(at, data, size), tag, size);
  }

  bool has_moved() const { return front_size_ != margin; }
  bool is_spare(const std::uint8_t* at) const {
    return address_of(at) - address_of(spare_) - 1 < 2 * margin;
  }
  bool has_overflowed(const std::uint8_t* at) const { return is_spare(at) && at < spare_ + margin; }
  // The offset in the buffer that `at` stands for.
  std::size_t room_before(const std::uint8_t* at) const {
    return address_of(at) - address_of(is_spare(at) ? spare_ + margin : begin_);
  }

  PROFWIRE_DETAIL_COLD Position move_to_spare(const std::uint8_t* at) {
    if (is_spare(at)) return overflow();
    front_size_ = room_before(at);
    lowest_safe_ = address_of(spare_ + margin);
    return spare_ + margin + front_size_;
  }

  // Records that the message does not fit. The walk goes on, and writes to the margin of spare_,
  // which is thrown away.
  PROFWIRE_DETAIL_COLD Position overflow() {
    note_failure(StatusCode::buffer_too_small, 0);
    front_size_ = 0;
    lowest_safe_ = address_of(spare_ + margin);
    return spare_ + margin;
  }

  std::uintptr_t lowest_safe_;  // a number, as it may lie beyond a short buffer
  std::uint8_t* begin_;
  std::size_t front_size_ = margin;        // less, once the position has moved to spare_
  std::uint8_t spare_[2 * margin + 0x80];  // the last part keeps the buffer at length()'s distance
};

}  // namespace profwire::detail::fast
