// The targets of the encoder, which works from the last byte to the first: a count, and a buffer.
// Each operation takes the position of the bytes so far and returns the new one. A tag of 0 writes
// the value alone, for packed runs.
#pragma once

#include <profwire/codec/options.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/format.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail::fast {

// A failure does not unwind: it is noted, no submessage is entered any more, and the walk runs out.
// So the hot path has no error branches.
class Output {
 public:
  // Whether the target has shortcuts that are worth more code.
  static constexpr bool has_shortcuts = false;

  PROFWIRE_DETAIL_INLINE explicit Output(const EncodeOptions& options)
      : allow_partial(options.allow_partial),
        sort_maps(options.sort_maps),
        depth_left_(static_cast<std::int32_t>(options.max_depth < INT32_MAX ? options.max_depth
                                                                            : INT32_MAX)) {}

  bool allow_partial;
  bool sort_maps;

  PROFWIRE_DETAIL_INLINE bool enter(std::uint32_t tag) {
    if (PROFWIRE_DETAIL_LIKELY(depth_left_ > 0)) {
      --depth_left_;
      return true;
    }
    fail(StatusCode::too_deep, number_of(tag));
    return false;
  }
  PROFWIRE_DETAIL_INLINE void leave() { ++depth_left_; }

  PROFWIRE_DETAIL_COLD void fail(StatusCode code, std::uint32_t number) {
    if (code_ != StatusCode::ok) return;
    code_ = code;
    number_ = number;
    depth_left_ = INT32_MIN;  // and no number of leave() calls brings it above 0
  }

  Status status() const { return Status(code_, 0, number_); }

 protected:
  template <bool ChecksUtf8>
  PROFWIRE_DETAIL_INLINE void check_text(std::uint32_t tag, const std::uint8_t* data,
                                         std::size_t size) {
    if (ChecksUtf8 && !is_utf8(data, size)) fail(StatusCode::invalid_utf8, number_of(tag));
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

class SizeOutput : public Output {
 public:
  using Output::Output;
  using Position = std::uint64_t;

  PROFWIRE_DETAIL_INLINE static std::uint64_t size_between(Position first, Position end) {
    return first - end;
  }

  PROFWIRE_DETAIL_INLINE static Position varint(Position at, std::uint32_t tag,
                                                std::uint64_t value) {
    return at + tag_size(tag) + varint_size_by_bits(value);
  }

  template <class Unsigned>
  PROFWIRE_DETAIL_INLINE static Position fixed(Position at, std::uint32_t tag, Unsigned value) {
    return at + tag_size(tag) + sizeof value;
  }

  template <bool ChecksUtf8>
  PROFWIRE_DETAIL_INLINE Position text(Position at, std::uint32_t tag, const std::uint8_t* data,
                                       std::size_t size) {
    check_text<ChecksUtf8>(tag, data, size);
    return varint(raw(at, data, size), tag, size);
  }

  PROFWIRE_DETAIL_INLINE static Position raw(Position at, const void* /*data*/, std::size_t size) {
    return at + size;
  }

 private:
  PROFWIRE_DETAIL_INLINE static std::size_t tag_size(std::uint32_t tag) {
    return tag != 0 ? varint_size_by_bits(tag) : 0;
  }
};

// Checks the room for each part. WordOutput falls back on it near the start of the buffer.
class BufferOutput : public Output {
 public:
  using Position = std::uint8_t*;

  PROFWIRE_DETAIL_INLINE BufferOutput(std::uint8_t* begin, const EncodeOptions& options)
      : Output(options), begin_(begin) {}

  PROFWIRE_DETAIL_INLINE static std::size_t size_between(const std::uint8_t* first,
                                                         const std::uint8_t* end) {
    return static_cast<std::size_t>(end - first);
  }

  PROFWIRE_DETAIL_NOINLINE Position varint(Position at, std::uint32_t tag, std::uint64_t value) {
    at = bare_varint(at, value);
    return tag != 0 ? bare_varint(at, tag) : at;
  }

  template <class Unsigned>
  PROFWIRE_DETAIL_NOINLINE Position fixed(Position at, std::uint32_t tag, Unsigned value) {
    if (sizeof value > room(at)) return overflow();
    at -= sizeof value;
    store_little(at, value);
    return tag != 0 ? bare_varint(at, tag) : at;
  }

  template <bool ChecksUtf8>
  PROFWIRE_DETAIL_NOINLINE Position text(Position at, std::uint32_t tag, const std::uint8_t* data,
                                         std::size_t size) {
    check_text<ChecksUtf8>(tag, data, size);
    return varint(raw(at, data, size), tag, size);
  }

  PROFWIRE_DETAIL_INLINE Position raw(Position at, const void* data, std::size_t size) {
    if (PROFWIRE_DETAIL_UNLIKELY(size > room(at))) return overflow();
    if (size != 0) copy_bytes(at - size, data, size);
    return at - size;
  }

 protected:
  PROFWIRE_DETAIL_INLINE std::size_t room(const std::uint8_t* at) const {
    return size_between(begin_, at);
  }

 private:
  // Leaves no room, so that nothing more is written.
  PROFWIRE_DETAIL_COLD Position overflow() {
    fail(StatusCode::buffer_too_small, 0);
    return begin_;
  }

  PROFWIRE_DETAIL_NOINLINE Position bare_varint(Position at, std::uint64_t value) {
    const std::size_t size = varint_size_by_bits(value);
    if (size > room(at)) return overflow();
    write_varint(at - size, value);
    return at - size;
  }

  std::uint8_t* begin_;
};

}  // namespace profwire::detail::fast
