// What the encoder's two targets share, and the one that only counts. The encoder works from the
// last byte to the first: each operation takes the position of the bytes so far, puts more before
// them, and returns the new position.
#pragma once

#include <profwire/codec/options.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail::fast {

// The hot path has no branches for errors. A failure is only noted, and makes may_enter() false.
// The walk then finishes the messages that it is in, without entering any more.
class OutputBase {
 public:
  PROFWIRE_DETAIL_INLINE explicit OutputBase(const EncodeOptions& options)
      : allow_partial(options.allow_partial),
        sort_maps(options.sort_maps),
        depth_left_(static_cast<std::int32_t>(options.max_depth < INT32_MAX ? options.max_depth
                                                                            : INT32_MAX)) {}

  bool allow_partial;
  bool sort_maps;

  PROFWIRE_DETAIL_INLINE bool may_enter() const { return depth_left_ > 0; }
  PROFWIRE_DETAIL_INLINE void enter() { --depth_left_; }
  PROFWIRE_DETAIL_INLINE void leave() { ++depth_left_; }

  Status status() const { return Status(code_, 0, number_); }

 protected:
  // Only the first failure counts.
  PROFWIRE_DETAIL_COLD void note_failure(StatusCode code, std::uint32_t number) {
    if (code_ != StatusCode::ok) return;
    code_ = code;
    number_ = number;
    depth_left_ = INT32_MIN;  // and no number of leave() calls brings it above 0
  }

 private:
  StatusCode code_ = StatusCode::ok;
  std::int32_t depth_left_;
  std::uint32_t number_ = 0;
};

// varint_size with no loop.
PROFWIRE_DETAIL_INLINE constexpr std::size_t varint_size_by_bits(std::uint64_t value) {
  return (highest_set_bit(value | 1U) * 9 + 73) / 64;  // bits / 7, rounded up
}

// BufferOutput says what each operation is for.
class SizeOutput : public OutputBase {
 public:
  using OutputBase::OutputBase;
  using Position = std::uint64_t;

  PROFWIRE_DETAIL_INLINE void fail(Position /*at*/, StatusCode code, std::uint32_t number) {
    note_failure(code, number);
  }

  PROFWIRE_DETAIL_INLINE static Position ensure_space(Position at) { return at; }
  PROFWIRE_DETAIL_INLINE static void prefetch_room(Position /*at*/) {}

  PROFWIRE_DETAIL_INLINE static Position varint(Position at, std::uint32_t tag,
                                                std::uint64_t value) {
    return at + tag_size(tag) + varint_size_by_bits(value);
  }
  template <class Unsigned>
  PROFWIRE_DETAIL_INLINE static Position fixed(Position at, std::uint32_t tag, Unsigned value) {
    return at + tag_size(tag) + sizeof value;
  }
  PROFWIRE_DETAIL_INLINE static Position length(Position at, std::uint32_t tag, Position end) {
    return varint(at, tag, at - end);
  }

  template <bool ChecksUtf8>
  PROFWIRE_DETAIL_INLINE Position text(Position at, std::uint32_t tag, const std::uint8_t* data,
                                       std::size_t size) {
    if (ChecksUtf8 && !is_utf8(data, size)) fail(at, StatusCode::invalid_utf8, number_of(tag));
    return varint(at + size, tag, size);
  }

  PROFWIRE_DETAIL_INLINE static Position raw(Position at, const void* /*data*/, std::size_t size) {
    return at + size;
  }

 private:
  PROFWIRE_DETAIL_INLINE static std::size_t tag_size(std::uint32_t tag) {
    return tag != 0 ? varint_size_by_bits(tag) : 0;
  }
};

}  // namespace profwire::detail::fast
