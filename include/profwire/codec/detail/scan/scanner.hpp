// The state of one scan, and the parts of scanning that do not depend on the message's type. A
// buffer and a source go through the same code, so they give the same results.
#pragma once

#include <profwire/codec/detail/source.hpp>
#include <profwire/codec/options.hpp>
#include <profwire/codec/scan_types.hpp>
#include <profwire/values/repeated.hpp>
#include <profwire/wire/detail/cursor.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail {

// The part of the input that is in memory: all of a buffer, or what a source last delivered.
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

// The limits of the message that is being read.
struct MessageBounds {
  // The outermost message has no length: it ends with the input.
  static constexpr std::size_t open_end = SIZE_MAX;

  std::size_t end;  // an offset in the whole input
  std::uint32_t depth_left;

  bool is_outermost() const { return end == open_end; }
};

// A field up to its payload, which is still unread.
struct FieldHead {
  std::size_t offset = 0;
  std::uint32_t tag = 0;
  std::size_t payload_size = 0;
  std::uint64_t bits = 0;  // of a number
};

inline namespace PROFWIRE_DETAIL_ENGINE {

// Every function that returns bool gives false when the scan is over; status() says why.
class Scanner {
 public:
  Scanner(const Window& the_window, Arena& the_arena, const ScanOptions& the_options)
      : window(the_window), arena(the_arena), options(the_options), first_mark_(arena.used()) {}
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  ~Scanner() { arena.rewind(first_mark_); }

  Window window;
  Arena& arena;
  const ScanOptions options;

  Status status() const { return status_; }

  bool fail(Status status) {
    status_ = status;
    return false;
  }

  PROFWIRE_DETAIL_COLD bool fail(StatusCode code, const FieldHead& field) {
    if (window.source().failed()) return fail(window.source().failure_at(field.offset));
    // As in decode(), the field that the input's end cuts off is the outermost one.
    const FieldHead& faulty = code == StatusCode::truncated ? outermost_ : field;
    return fail(Status(code, faulty.offset, number_of(faulty.tag)));
  }

  bool fail_to_allocate(const FieldHead& field) { return fail(MemoryLimit::failure(arena), field); }

  // Everything that takes from the arena does so under one of these.
  MemoryLimit limit_memory() { return {arena, room_left(window.delivered())}; }

  // The bytes of `message` that are unread and in memory.
  Cursor peek(MessageBounds message) const { return window.peek(bytes_left(message)); }

  // False also after a failure of the source, which next() then reports.
  bool at_end(MessageBounds message) {
    if (!message.is_outermost()) return window.position() == message.end;
    return window.peek(1).left() == 0 && !window.extend() && !window.source().failed();
  }

  // Reads a field's head, or all of a group. Pre: !at_end(message).
  bool next(MessageBounds message, FieldHead& field) {
    StatusCode code = read_head(message, field);
    if (message.is_outermost()) outermost_ = field;
    if (code == StatusCode::ok) {
      if (wire_type_of(field.tag) == WireType::end_group) code = StatusCode::malformed;
      if (wire_type_of(field.tag) == WireType::start_group) code = skip_group(message, field.tag);
    }
    return code == StatusCode::ok || fail(code, field);
  }

  // After next(), call one of skip(), enter(), take() and take_text() to deal with the payload.

  bool skip(const FieldHead& field) {
    return window.skip(field.payload_size) || fail(StatusCode::truncated, field);
  }

  bool enter(const FieldHead& field, MessageBounds parent, MessageBounds& child) {
    if (parent.depth_left == 0) return fail(StatusCode::too_deep, field);
    child = {window.position() + field.payload_size, parent.depth_left - 1};
    return true;
  }

  // The bytes last until the next read or rewind.
  bool take(const FieldHead& field, Bytes& payload) {
    const StatusCode code =
        window.take(field.payload_size, payload, arena, [this](std::size_t delivered) {
          return room_left(delivered);
        });
    return code == StatusCode::ok || fail(code, field);
  }

  bool take_text(const FieldHead& field, bool checks_utf8, Str& text) {
    Bytes payload;
    if (!take(field, payload)) return false;
    text = make_str(payload.data(), payload.size());
    return !checks_utf8 || is_valid_utf8(payload) || fail(StatusCode::invalid_utf8, field);
  }

  // Makes a string from take_text() outlast later reads, by copying it to the arena if it lies in
  // the window's buffer.
  bool keep(const FieldHead& field, Str& text) {
    if (window.is_whole_input() || !window.can_hold(text.size())) return true;
    const MemoryLimit limit = limit_memory();
    const Result<Str> copy = arena.copy(text);
    text = *copy;
    return copy.ok() || fail_to_allocate(field);
  }

  // The next number of `field`, a packed run that ends at `end`.
  bool next_packed(const FieldHead& field, std::size_t end, WireType type, std::uint64_t& bits) {
    const StatusCode code =
        read_within({end, 0}, [&](Cursor& in) { return parse_value(in, type, bits); });
    return code == StatusCode::ok || fail(code, field);
  }

 private:
  std::size_t room_left(std::size_t delivered) const {
    const std::size_t budget = memory_budget(options.max_memory, delivered);
    const std::size_t held = arena.used() - first_mark_;
    return held < budget ? budget - held : 0;
  }

  std::size_t bytes_left(MessageBounds message) const {
    return (message.is_outermost() ? max_message_size : message.end) - window.position();
  }

  static StatusCode overrun(MessageBounds message) {
    return message.is_outermost() ? StatusCode::too_large : StatusCode::malformed;
  }

  // Runs `parse`, and again with more bytes for as long as it lacks some.
  template <class Parse>
  StatusCode read_within(MessageBounds message, Parse parse) {
    for (;;) {
      Cursor in = peek(message);
      const bool sees_end = in.left() == bytes_left(message);
      const StatusCode code = parse(in);
      if (code == StatusCode::ok) window.advance_to(in.at);
      if (code != StatusCode::truncated) return code;
      if (sees_end) return overrun(message);
      if (!window.extend()) return code;
    }
  }

  static StatusCode parse_head(Cursor& in, FieldHead& field) {
    std::uint32_t tag = 0;
    const StatusCode code = parse_tag(in, tag);
    if (code != StatusCode::ok) return code;
    field.tag = tag;
    const WireType type = wire_type_of(tag);
    if (is_group_tag(tag)) return code;
    if (type == WireType::length_delimited) return parse_varint(in, max_varint32_size, field.bits);
    return parse_value(in, type, field.bits);
  }

  PROFWIRE_DETAIL_NOINLINE StatusCode read_head(MessageBounds message, FieldHead& field) {
    field = {};
    field.offset = window.position();
    const StatusCode code = read_within(message, [&](Cursor& in) { return parse_head(in, field); });
    if (code != StatusCode::ok || wire_type_of(field.tag) != WireType::length_delimited) {
      return code;
    }
    if (field.bits > bytes_left(message)) return overrun(message);
    field.payload_size = static_cast<std::size_t>(field.bits);
    return code;
  }

  // A source cannot be read twice, as skip_value() would, so the open groups are kept in the arena.
  PROFWIRE_DETAIL_COLD StatusCode skip_group(MessageBounds message, std::uint32_t start_tag) {
    const std::size_t mark = arena.used();
    Repeated<std::uint32_t> open;
    FieldHead field;
    field.tag = start_tag;
    for (;;) {
      if (wire_type_of(field.tag) == WireType::start_group) {
        if (open.size() == message.depth_left) return StatusCode::too_deep;
        const MemoryLimit limit = limit_memory();
        if (open.add(arena, field.tag) == nullptr) return MemoryLimit::failure(arena);
      } else if (wire_type_of(field.tag) == WireType::end_group) {
        if (number_of(field.tag) != number_of(open.back())) return StatusCode::malformed;
        open.pop_back();
        if (open.empty()) break;
      } else if (!window.skip(field.payload_size)) {
        return StatusCode::truncated;
      }
      const StatusCode code = read_head(message, field);
      if (code != StatusCode::ok) return code;
    }
    arena.rewind(mark);
    return StatusCode::ok;
  }

  std::size_t first_mark_;
  FieldHead outermost_;
  Status status_;
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
