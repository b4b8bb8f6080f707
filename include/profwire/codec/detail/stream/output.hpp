// The streaming writer's target. It works from the first byte to the last, and either counts or
// sends; the same code serves both, so a message's writer is compiled once.
#pragma once

#include <profwire/codec/options.hpp>

namespace profwire::detail {

// A callable with its type erased. It is passed by reference, as one word: a pair of pointers by
// value would cost every level of a message more of a microcontroller's stack.
template <class Return, class... Arguments>
class Callback {
 public:
  template <class Callable>
  class Of;

  PROFWIRE_DETAIL_INLINE Return operator()(Arguments... arguments) const {
    return call_(*this, arguments...);
  }

 private:
  using Call = Return (*)(const Callback&, Arguments...);
  PROFWIRE_DETAIL_INLINE explicit Callback(Call call) : call_(call) {}
  Call call_;
};

template <class Return, class... Arguments>
template <class Callable>
class Callback<Return, Arguments...>::Of : public Callback {
 public:
  PROFWIRE_DETAIL_INLINE explicit Of(Callable callable) : Callback(run), callable_(callable) {}

 private:
  static Return run(const Callback& self, Arguments... arguments) {
    return static_cast<const Of&>(self).callable_(arguments...);
  }
  Callable callable_;
};

class StreamOutput;
using Payload = Callback<void, StreamOutput&>;
using AnySink = Callback<bool, const std::uint8_t*, std::size_t>;

template <class Erased, class Callable>
PROFWIRE_DETAIL_INLINE auto erase_as(Callable callable) {
  return typename Erased::template Of<Callable>(callable);
}

// An AnySink that refers to the user's, which may be a function or have state.
template <class Sink>
PROFWIRE_DETAIL_INLINE auto erase_sink(Sink& sink) {
  require_sink<Sink>();
  return erase_as<AnySink>([&sink](const std::uint8_t* data, std::size_t size) -> bool {
    return sink(Bytes(data, size));
  });
}

enum class Delimited : std::uint8_t { message, text, omitted_if_empty };

// After a failure nothing more is counted or sent, and no payload is run. A tag of 0 writes the
// value alone, for packed runs.
class StreamOutput {
 public:
  PROFWIRE_DETAIL_INLINE StreamOutput(const AnySink& sink, const EncodeOptions& given)
      : options(given), sink_(sink) {}

  // Its max_depth is what is left at this point of the message.
  EncodeOptions options;
  // Set once a failure is known to lie ahead, so that count_ahead() is not tried again.
  bool is_bound_to_fail = false;

  PROFWIRE_DETAIL_INLINE bool ok() const { return code_ == StatusCode::ok; }
  PROFWIRE_DETAIL_INLINE StatusCode code() const { return code_; }
  PROFWIRE_DETAIL_INLINE bool counting() const { return pass_ == Pass::counting; }
  // The bytes that the present message may still take.
  PROFWIRE_DETAIL_INLINE std::uint32_t room() const { return room_; }

  PROFWIRE_DETAIL_COLD void fail(StatusCode code, std::uint32_t number) {
    if (!ok()) return;
    code_ = code;
    number_ = number;
  }

  // `missing` is the number of a required field that the present message lacks, or 0.
  PROFWIRE_DETAIL_INLINE void check_required(std::uint32_t missing) {
    if (missing != 0 && !options.allow_partial) fail(StatusCode::missing_required, missing);
  }

  PROFWIRE_DETAIL_NOINLINE void varint(std::uint32_t tag, std::uint64_t value) {
    send_scratch(tag, write_varint(put_tag(tag), value));
  }

  template <class Unsigned>
  PROFWIRE_DETAIL_NOINLINE void fixed(std::uint32_t tag, Unsigned value) {
    std::uint8_t* const at = put_tag(tag);
    store_little(at, value);
    send_scratch(tag, at + sizeof value);
  }

  PROFWIRE_DETAIL_NOINLINE void text(std::uint32_t tag, const void* data, std::size_t size) {
    announce(tag, size);
    send(data, size);
  }

  // `tag` is only for the status.
  PROFWIRE_DETAIL_NOINLINE void raw(std::uint32_t tag, const void* data, std::size_t size) {
    claim(tag, size);
    send(data, size);
  }

  // Runs `payload` once for its length and, unless this is a count itself, again for its bytes.
  PROFWIRE_DETAIL_NOINLINE void delimited(std::uint32_t tag, Delimited kind,
                                          const Payload& payload) {
    if (kind == Delimited::message && options.max_depth-- == 0) {
      fail(StatusCode::too_deep, number_of(tag));
    }
    const std::uint32_t size = max_message_size - run(payload, Pass::counting, max_message_size);
    if (size != 0 || kind != Delimited::omitted_if_empty) {
      announce(tag, size);
      if (!counting() && run(payload, Pass::announced, size) != 0) {
        fail(StatusCode::size_changed, number_of(tag));
      }
    }
    if (kind == Delimited::message) ++options.max_depth;
  }

  // Returns the number of bytes sent, or the failure. A write that failed may have stopped between
  // two fields, and a receiver would take that for a whole message. So this sends one more byte,
  // 0xFF, which starts a varint that never ends. The byte is not sent if nothing has gone out, if
  // the sink failed, or if it would complete a field that lacks exactly one byte.
  Result<std::size_t> finish() {
    if (ok()) return std::size_t{max_message_size - room_};
    const std::uint8_t unfinished = 0xFF;
    const bool lacks_one =
        static_cast<std::uint8_t>(max_message_size - room_ - sent_low_byte_) == 1;
    if (sent_some_ && code_ != StatusCode::io_error && !lacks_one) sink_(&unfinished, 1);
    return Status(code_, 0, number_);
  }

 private:
  enum class Pass : std::uint8_t {
    outermost,  // sending, with no length to keep to
    counting,
    announced,  // sending a payload whose length has gone out
  };

  // Returns the room that the payload left.
  PROFWIRE_DETAIL_INLINE std::uint32_t run(const Payload& payload, Pass pass, std::uint32_t room) {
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

  // Sends a tag and a length, if there is room for the whole field.
  PROFWIRE_DETAIL_INLINE void announce(std::uint32_t tag, std::size_t size) {
    claim(tag, size);
    varint(tag, size);
  }

  PROFWIRE_DETAIL_INLINE std::uint8_t* put_tag(std::uint32_t tag) {
    return tag != 0 ? write_varint(scratch_, tag) : scratch_;
  }

  PROFWIRE_DETAIL_INLINE void send_scratch(std::uint32_t tag, const std::uint8_t* end) {
    raw(tag, scratch_, static_cast<std::size_t>(end - scratch_));
  }

  // Takes `size` bytes from what the present message may still write, or fails.
  void claim(std::uint32_t tag, std::size_t size) {
    if (!ok()) return;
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
    sent_low_byte_ = static_cast<std::uint8_t>(sent_low_byte_ + size);
    if (!sink_(static_cast<const std::uint8_t*>(data), size)) fail(StatusCode::io_error, 0);
  }

  const AnySink& sink_;
  std::uint32_t room_ = max_message_size;
  std::uint32_t number_ = 0;
  StatusCode code_ = StatusCode::ok;
  Pass pass_ = Pass::outermost;
  bool sent_some_ = false;
  std::uint8_t sent_low_byte_ = 0;  // of the count; a field that lacks 257 bytes is unfinished too
  // Here and not on the stack, so that writing a number ends in a tail call.
  std::uint8_t scratch_[max_varint32_size + max_varint_size];
};

}  // namespace profwire::detail
