// Streams of messages, each after its length as a varint: the format of libprotobuf's
// SerializeDelimitedToOstream and of Java's writeDelimitedTo.
#pragma once

#include <profwire/codec/decode.hpp>
#include <profwire/codec/detail/source.hpp>
#include <profwire/codec/encode.hpp>

namespace profwire {
inline namespace PROFWIRE_DETAIL_ENGINE {

// As encode(), with the length in front.
template <class Message>
Result<std::size_t> encode_delimited(const Message& message, MutableBytes output,
                                     const EncodeOptions& options = {}) {
  const Result<std::size_t> size = profwire::encoded_size(message, options);
  if (!size.ok()) return size;
  const std::size_t total = detail::varint_size(*size) + *size;
  if (total > output.size()) return Status(StatusCode::buffer_too_small);
  const MutableBytes body(detail::write_varint(output.data(), *size), *size);
  const Status status = profwire::encode(message, body, options).status();
  return status.ok() ? Result<std::size_t>(total) : status;
}

// Gives the length and the message, in one call, to a sink: any callable bool(Bytes) that returns
// false on failure. They are put together in `arena`, which may be the message's own.
// Post: the arena has back what the call took. A message that cannot be encoded writes nothing.
template <class Message, class Sink>
Status write_delimited(const Message& message, Sink&& sink, Arena& arena,
                       const EncodeOptions& options = {}) {
  detail::require_sink<Sink>();
  const Result<std::size_t> size = profwire::encoded_size(message, options);
  if (!size.ok()) return size.status();
  const std::size_t total = detail::varint_size(*size) + *size;
  const std::size_t mark = arena.used();
  auto* const room = static_cast<std::uint8_t*>(arena.allocate(total));
  if (room == nullptr) return Status(StatusCode::out_of_memory);
  const MutableBytes body(detail::write_varint(room, *size), *size);
  Status status = profwire::encode(message, body, options).status();
  if (status.ok() && !sink(Bytes(room, total))) status = Status(StatusCode::io_error);
  arena.rewind(mark);
  return status;
}

}  // namespace PROFWIRE_DETAIL_ENGINE

//   DelimitedReader reader(input);
//   while (reader.next(message, arena)) use(message);
//   if (!reader.status().ok()) ...
//
// `input` is Bytes, or a source: any callable Result<std::size_t>(MutableBytes) that returns how
// many bytes it delivered, and 0 at the end. A source is never read past the message asked for. It
// is referred to if it is a variable, and kept if it is a temporary.
template <class Input>
class DelimitedReader {
 public:
  explicit DelimitedReader(Input input) : input_(detail::stl::forward<Input>(input)) {}

  // Replaces `message` with the next one, as decode() does; a source's bytes go into `arena` too,
  // and count towards max_memory. Room beyond 16 MiB is taken in steps as they arrive, which can
  // double it. The arena keeps every message until it is reset.
  // False at the end and after a failure, and from then on: status() tells which.
  // Post: after false the message is empty, and the arena has back what the call took.
  template <class Message>
  PROFWIRE_DETAIL_PER_ENGINE bool next(Message& message, Arena& arena,
                                       const DecodeOptions& options = {}) {
    profwire::clear(message);
    if (done_) return false;
    start_ = end_;
    const std::size_t mark = arena.used();
    // An explicit limit covers the bytes and what is built from them together.
    const detail::MemoryLimit limit(arena, options.max_memory.value_or(SIZE_MAX));
    Bytes body;
    done_ = !read_frame(body, arena);
    if (!done_) {
      DecodeOptions body_options = options;
      body_options.copy_strings = options.copy_strings && is_buffer;
      const Status status = profwire::decode(body, message, arena, body_options);
      done_ = !status.ok();
      if (done_) status_ = detail::place_in_input(status, end_ - body.size());
    }
    if (done_) arena.rewind(mark);
    return !done_;
  }

  // Ok after a clean end; `truncated` if the input ends within a message or its length. The offset
  // counts from the start of the stream.
  Status status() const { return status_; }

  // Where the length of the present message, or of the faulty one, starts. The bytes before it are
  // whole messages.
  std::size_t offset() const { return start_; }

 private:
  static constexpr bool is_buffer = detail::stl::is_same_v<Input, Bytes>;

  bool fail(StatusCode code) {
    status_ = Status(code, start_);
    return false;
  }

  // Reads the length at `in`, and places the frame's end.
  StatusCode parse_size(detail::Cursor& in, std::size_t& size) {
    const std::uint8_t* const first = in.at;
    std::uint64_t value = 0;
    const StatusCode code = detail::parse_varint(in, detail::max_varint_size, value);
    if (code != StatusCode::ok) return code;
    if (value > max_message_size) return StatusCode::too_large;
    size = static_cast<std::size_t>(value);
    end_ = start_ + static_cast<std::size_t>(in.at - first) + size;
    return code;
  }

  bool read_frame(Bytes& body, [[maybe_unused]] Arena& arena) {
    std::size_t size = 0;
    if constexpr (is_buffer) {
      detail::Cursor in{input_.begin() + start_, input_.end()};
      if (in.left() == 0) return false;
      const StatusCode code = parse_size(in, size);
      if (code != StatusCode::ok) return fail(code);
      if (size > in.left()) return fail(StatusCode::truncated);
      body = Bytes(in.at, size);
      return true;
    } else {
      auto pull = [this](MutableBytes room) -> Result<std::size_t> { return input_(room); };
      detail::AnySource source(&pull);
      std::uint8_t length[detail::max_varint_size] = {};
      std::size_t count = 0;
      while (count != sizeof length && source.read_some({length + count, 1}) != 0) {
        if (length[count++] < 0x80) break;
      }
      detail::Cursor in{length, length + count};
      StatusCode code = parse_size(in, size);
      if (code == StatusCode::ok) {
        const auto no_other_limit = [](std::size_t /*delivered*/) { return SIZE_MAX; };
        code = detail::read_into_arena(source, body, size, arena, no_other_limit);
      }
      if (source.failed()) status_ = source.failure_at(start_);
      if (source.failed() || count == 0) return false;
      return code == StatusCode::ok || fail(code);
    }
  }

  Input input_;
  std::size_t start_ = 0;
  std::size_t end_ = 0;
  Status status_;
  bool done_ = false;
};

template <class Input>
DelimitedReader(Input&&) -> DelimitedReader<
    detail::stl::conditional_t<detail::stl::is_invocable_v<Input&, MutableBytes>, Input, Bytes>>;

}  // namespace profwire
