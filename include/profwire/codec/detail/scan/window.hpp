// The part of the input that is in memory: all of a buffer, or what a source last delivered.
#pragma once

#include <profwire/codec/detail/source.hpp>
#include <profwire/wire/detail/cursor.hpp>

namespace profwire::detail {

class Window {
 public:
  // Room for any tag and any number after it.
  static constexpr std::size_t smallest_buffer = 16;

  explicit Window(Bytes input) : unread_{input.begin(), input.end()}, delivered_(input.size()) {}
  Window(AnySource source, MutableBytes buffer)
      : source_(source), buffer_(buffer), unread_{buffer.data(), buffer.data()} {}

  // Whether bytes stay where they are once they have been read.
  bool is_whole_input() const { return buffer_.empty(); }
  const AnySource& source() const { return source_; }
  std::size_t delivered() const { return delivered_; }

  // The offset in the whole input of the next byte to read.
  std::size_t position() const { return delivered_ - unread_.left(); }

  // The unread bytes in memory, but no more than `most`.
  Cursor peek(std::size_t most) const {
    return {unread_.at, most < unread_.left() ? unread_.at + most : unread_.end};
  }
  // Pre: `at` is within what peek() gave.
  void advance_to(const std::uint8_t* at) { unread_.at = at; }

  // Adds at least one unread byte, and may move the others. Pre: they do not fill the buffer.
  bool extend() {
    if (is_whole_input()) return false;
    const std::size_t kept = unread_.left();
    if (unread_.at != buffer_.data()) move_bytes(buffer_.data(), unread_.at, kept);
    const std::size_t added = source_.read_some({buffer_.data() + kept, buffer_.size() - kept});
    unread_ = {buffer_.data(), buffer_.data() + kept + added};
    delivered_ += added;
    return added != 0;
  }

  bool skip(std::size_t size) {
    while (size > unread_.left()) {
      size -= unread_.left();
      unread_.at = unread_.end;
      if (!extend()) return false;
    }
    unread_.at += size;
    return true;
  }

  bool can_hold(std::size_t size) const { return is_whole_input() || size <= buffer_.size(); }

  // The next `size` bytes in one piece: in the window if it can hold them, or else in the arena.
  // `room_left(delivered)` is what the arena may give once the input has been that long.
  template <class RoomLeft>
  StatusCode take(std::size_t size, Bytes& bytes, Arena& arena, RoomLeft room_left) {
    if (can_hold(size)) {
      while (size > unread_.left()) {
        if (!extend()) return StatusCode::truncated;
      }
      bytes = Bytes(unread_.at, size);
      unread_.at += size;
      return StatusCode::ok;
    }
    const std::size_t start = position();
    bytes = Bytes(unread_.at, unread_.left());
    const StatusCode code = read_into_arena(source_, bytes, size, arena, [&](std::size_t have) {
      return room_left(start + have);
    });
    unread_.at = unread_.end;
    delivered_ = start + bytes.size();
    return code;
  }

 private:
  AnySource source_;
  MutableBytes buffer_;
  Cursor unread_;
  std::size_t delivered_ = 0;
};

}  // namespace profwire::detail
