// The streaming writer's target. It works from the first byte to the last, and either counts or
// sends; the same code serves both, so a message's writer is compiled once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <profwire/codec/options.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>
#include <profwire/wire/format.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail {

// Refers to a callable of any type, which must outlive it.
template <class Return, class Argument>
class CallableRef {
 public:
  template <class Callable>
  PROFWIRE_DETAIL_INLINE explicit CallableRef(const Callable* callable)
      : callable_(callable), call_([](const void* erased, Argument argument) -> Return {
          return (*static_cast<const Callable*>(erased))(argument);
        }) {}

  PROFWIRE_DETAIL_INLINE Return operator()(Argument argument) const {
    return call_(callable_, argument);
  }

 private:
  const void* callable_;
  Return (*call_)(const void*, Argument);
};

using SinkRef = CallableRef<bool, Bytes>;

// A const object that calls `sink`, which may be a function or have state.
template <class Sink>
PROFWIRE_DETAIL_INLINE auto caller_of(Sink& sink) {
  static_assert(std::is_invocable_r_v<bool, Sink&, Bytes>,
                "A sink takes profwire::Bytes and returns whether it wrote them all");
  return [&sink](Bytes bytes) -> bool { return sink(bytes); };
}

// After a failure nothing more is counted or sent, and no payload is run. A tag of 0 writes the
// value alone, for packed runs.
class StreamOutput {
 public:
  using Payload = CallableRef<void, StreamOutput&>;

  PROFWIRE_DETAIL_INLINE StreamOutput(SinkRef sink, const EncodeOptions& given)
      : options(given), sink_(sink) {}

  // Its max_depth is what is left at this point of the message.
  EncodeOptions options;

  PROFWIRE_DETAIL_INLINE bool ok() const { return code_ == StatusCode::ok; }
  PROFWIRE_DETAIL_INLINE bool counting() const { return pass_ == Pass::counting; }

  PROFWIRE_DETAIL_COLD void fail(StatusCode code, std::uint32_t number) {
    if (!ok()) return;
    code_ = code;
    number_ = number;
  }

  PROFWIRE_DETAIL_NOINLINE void varint(std::uint32_t tag, std::uint64_t value) {
    head(tag, value, 0);
  }

  template <class Unsigned>
  PROFWIRE_DETAIL_NOINLINE void fixed(std::uint32_t tag, Unsigned value) {
    std::uint8_t bytes[max_varint32_size + sizeof value];
    std::uint8_t* const at = tag != 0 ? write_varint(bytes, tag) : bytes;
    store_little(at, value);
    raw(tag, bytes, static_cast<std::size_t>(at - bytes) + sizeof value);
  }

  PROFWIRE_DETAIL_NOINLINE void text(std::uint32_t tag, const void* data, std::size_t size) {
    head(tag, size, size);
    send(data, size);
  }

  // `tag` is only for the status.
  PROFWIRE_DETAIL_NOINLINE void raw(std::uint32_t tag, const void* data, std::size_t size) {
    claim(tag, size);
    send(data, size);
  }

  // Runs `payload` once for its length and, unless this is a count itself, again for its bytes.
  PROFWIRE_DETAIL_NOINLINE void delimited(std::uint32_t tag, Payload payload, bool even_if_empty) {
    const std::uint32_t size = max_message_size - run(payload, Pass::counting, max_message_size);
    if (size == 0 && !even_if_empty) return;
    head(tag, size, size);
    if (!counting() && run(payload, Pass::announced, size) != 0)
      fail(StatusCode::size_changed, number_of(tag));
  }

  PROFWIRE_DETAIL_NOINLINE void message(std::uint32_t tag, Payload payload) {
    if (options.max_depth == 0) return fail(StatusCode::too_deep, number_of(tag));
    --options.max_depth;
    delimited(tag, payload, true);
    ++options.max_depth;
  }

  // The bytes sent in all. What a failed write has sent could pass for a whole message, so it is
  // ended with the start of a varint.
  Result<std::size_t> finish() {
    if (ok()) return std::size_t{max_message_size - room_};
    const std::uint8_t unfinished = 0xFF;
    if (sent_some_ && code_ != StatusCode::io_error) sink_(Bytes(&unfinished, 1));
    return Status(code_, 0, number_);
  }

 private:
  enum class Pass : std::uint8_t {
    outermost,  // sending, with no length to keep to
    counting,
    announced,  // sending a payload whose length has gone out
  };

  // Returns the room that the payload left.
  PROFWIRE_DETAIL_INLINE std::uint32_t run(Payload payload, Pass pass, std::uint32_t room) {
    const Pass outer_pass = pass_;
    const std::uint32_t outer_room = room_;
    pass_ = pass;
    room_ = room;
    if (ok()) payload(*this);
    const std::uint32_t left = room_;
    pass_ = outer_pass;
    room_ = outer_room;
    return left;
  }

  // Sends a tag and a varint, if there is room for them and for the `rest` of the field.
  PROFWIRE_DETAIL_NOINLINE void head(std::uint32_t tag, std::uint64_t value, std::size_t rest) {
    std::uint8_t bytes[max_varint32_size + max_varint_size];
    const std::uint8_t* const end =
        write_varint(tag != 0 ? write_varint(bytes, tag) : bytes, value);
    claim(tag, rest);
    raw(tag, bytes, static_cast<std::size_t>(end - bytes));
  }

  void claim(std::uint32_t tag, std::size_t size) {
    if (size <= room_) {
      room_ -= static_cast<std::uint32_t>(size);
    } else {
      fail(pass_ == Pass::announced ? StatusCode::size_changed : StatusCode::too_large,
           number_of(tag));
    }
  }

  void send(const void* data, std::size_t size) {
    if (counting() || !ok() || size == 0) return;
    sent_some_ = true;
    if (!sink_(Bytes(static_cast<const std::uint8_t*>(data), size))) fail(StatusCode::io_error, 0);
  }

  SinkRef sink_;
  std::uint32_t room_ = max_message_size;
  std::uint32_t number_ = 0;
  StatusCode code_ = StatusCode::ok;
  Pass pass_ = Pass::outermost;
  bool sent_some_ = false;
};

}  // namespace profwire::detail
