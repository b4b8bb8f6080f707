// A message to a sink, with no heap and no buffer. The message need not exist in memory:
//
//   encode_stream<Batch>([&](auto& batch) {
//     batch.set(&Batch::device, "probe-7");
//     for (const Sample& sample : samples) {
//       batch.add(&Batch::readings, [&](auto& reading) {
//         reading.set(&Reading::value, sample.x);
//       });
//     }
//   }, sink);
//
// A length goes out before what it measures, so a lambda that lies n levels below the outermost
// runs up to n + 1 times, and must write the same each time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <profwire/codec/detail/stream/fields.hpp>

namespace profwire {

template <class Message>
class StreamWriter;

namespace detail {

// A parameter that takes no part in deduction, so that its argument converts as in an assignment.
template <class T>
using Given = const typename Identity<T>::Type&;

// What is not a T is taken for a lambda that writes one.
template <class Content, class T>
using IfLambdaFor = std::enable_if_t<!std::is_convertible_v<const Content&, const T&>, int>;

// The lowest required field above `number`, or 0.
template <class... Fields>
constexpr std::uint32_t required_after([[maybe_unused]] std::uint32_t number,
                                       FieldList<Fields...> /*fields*/) {
  std::uint32_t next = 0;
  static_cast<void>(
      ((Fields::required && Fields::number > number && (next = Fields::number) != 0) || ...));
  return next;
}

// `content` is a struct, or a lambda that takes its StreamWriter.
template <class Message, class Content>
PROFWIRE_DETAIL_INLINE void stream_message(StreamOutput& out, const Content& content) {
  if constexpr (std::is_same_v<Content, Message>) {
    stream_struct(out, content);
  } else {
    static_assert(std::is_invocable_v<const Content&, StreamWriter<Message>&>,
                  "A streamed message is a struct of its type, or a lambda (not a mutable one) "
                  "that takes a StreamWriter of that type");
    auto writer = Access::make<StreamWriter<Message>>(&out);
    content(writer);
    const std::uint32_t missing = Access::raw(writer).missing;
    if (missing != 0 && !out.options.allow_partial) out.fail(StatusCode::missing_required, missing);
  }
}

// One value, or a lambda that writes a message or the pieces of a string.
template <class Encoding, class Content>
PROFWIRE_DETAIL_INLINE void stream_content(StreamOutput& out, std::uint32_t tag,
                                           const Content& content, bool even_if_empty = true) {
  using Value = typename Encoding::Value;
  if constexpr (std::is_same_v<Content, Value>) {
    stream_value<Encoding>(out, tag, content);
  } else if constexpr (Encoding::is_message) {
    const auto payload = [&content](StreamOutput& inner) { stream_message<Value>(inner, content); };
    out.delimited(tag, Delimited::message, erase_as<Payload>(payload));
  } else {
    static_assert(Encoding::is_string_or_bytes, "This value does not fit the field's type");
    const auto payload = [&content, tag](StreamOutput& inner) {
      const auto append = [&inner, tag](Str piece) {
        check_text<Encoding>(inner, tag, piece);
        inner.raw(tag, bytes_of(piece), piece.size());
      };
      static_assert(std::is_invocable_v<const Content&, decltype(append)&>,
                    "A streamed string is a literal, borrow(x), or a lambda that takes `append`");
      content(append);
    };
    out.delimited(tag,
                  even_if_empty ? Delimited::text : Delimited::omitted_if_empty,
                  erase_as<Payload>(payload));
  }
}

}  // namespace detail

// Writes the fields of one message. They must come in the order of their numbers, as encode()
// writes them: any other gives `malformed`. Keeping a map's keys unique and a oneof to one case is
// up to the caller.
template <class Message>
class StreamWriter {
 public:
  StreamWriter(const StreamWriter&) = delete;
  StreamWriter& operator=(const StreamWriter&) = delete;

  // Writes a field as if `value` were assigned to it.
  template <class Member>
  PROFWIRE_DETAIL_INLINE void set(Member Message::*member, detail::Given<Member> value) {
    write<Action::set>(member, Fields{}, value);
  }

  // The same from a submessage's struct, or from a lambda. That of a submessage takes its
  // StreamWriter. That of a string or a list of numbers takes `auto& append`, and calls it with
  // each piece or number; each piece of a proto3 string must be valid UTF-8 by itself.
  template <class Member, class Content, detail::IfLambdaFor<Content, Member> = 0>
  PROFWIRE_DETAIL_INLINE void set(Member Message::*member, const Content& content) {
    write<Action::set>(member, Fields{}, content);
  }

  // One case of a oneof.
  template <const auto&... Cases, std::uint32_t Number, class T, auto Default>
  PROFWIRE_DETAIL_INLINE void set(Oneof<Cases...> Message::*member,
                                  Case<Number, T, Default> /*field*/, detail::Given<T> value) {
    static_assert(!detail::is_box<T>, "Pass the message in this Box, not the Box");
    set_case<Number>(member, value);
  }
  template <const auto&... Cases, std::uint32_t Number, class T, auto Default, class Content,
            detail::IfLambdaFor<Content, T> = 0>
  PROFWIRE_DETAIL_INLINE void set(Oneof<Cases...> Message::*member,
                                  Case<Number, T, Default> /*field*/, const Content& content) {
    set_case<Number>(member, content);
  }

  // One more element of a list of messages or strings.
  template <class T>
  PROFWIRE_DETAIL_INLINE void add(Repeated<T> Message::*member, detail::Given<T> element) {
    write<Action::add>(member, Fields{}, element);
  }
  template <class T, class Content, detail::IfLambdaFor<Content, T> = 0>
  PROFWIRE_DETAIL_INLINE void add(Repeated<T> Message::*member, const Content& content) {
    write<Action::add>(member, Fields{}, content);
  }

  // One more entry of a map. The option sort_maps does not reorder these.
  template <class Key, class T>
  PROFWIRE_DETAIL_INLINE void add(Map<Key, T> Message::*member, detail::Given<Key> key,
                                  detail::Given<T> value) {
    write<Action::add>(member, Fields{}, key, value);
  }
  template <class Key, class T, class Content, detail::IfLambdaFor<Content, T> = 0>
  PROFWIRE_DETAIL_INLINE void add(Map<Key, T> Message::*member, detail::Given<Key> key,
                                  const Content& content) {
    write<Action::add>(member, Fields{}, key, content);
  }

  // False once the write has failed. Later calls do nothing, so a long loop may as well stop.
  bool ok() const { return raw_.out->ok(); }

 private:
  friend struct detail::Access;
  using Fields = detail::FieldsOf<Message>;
  enum class Action : std::uint8_t { set, add, set_case };

  PROFWIRE_DETAIL_INLINE explicit StreamWriter(detail::StreamOutput* out) : raw_{out} {}

  template <std::uint32_t Number, class Member, class Content>
  PROFWIRE_DETAIL_INLINE void set_case(Member Message::*member, const Content& content) {
    static_assert(detail::SlotFor<Member, Number>::fields_in_member != 0);  // a case of this oneof
    write<Action::set_case, Number>(member, Fields{}, content);
  }

  // Finds the member among the fields of its type; an optimizing compiler does so while compiling.
  template <Action What, std::uint32_t Number = 0, class Member, class... All, class... Arguments>
  PROFWIRE_DETAIL_INLINE void write(Member Message::*member, detail::FieldList<All...> /*fields*/,
                                    const Arguments&... arguments) {
    (write_if_same<What, Number, All>(member, arguments...), ...);
  }

  template <Action What, std::uint32_t Number, class Field, class Member, class... Arguments>
  PROFWIRE_DETAIL_INLINE void write_if_same([[maybe_unused]] Member Message::*member,
                                            [[maybe_unused]] const Arguments&... arguments) {
    static_assert(!std::is_same_v<Member, UnknownFields>, "Only a struct has unknown fields");
    if constexpr (std::is_same_v<Member, typename Field::Member> &&
                  (Number == 0 || Number == Field::number)) {
      static_assert(Field::shape != detail::Shape::oneof || What == Action::set_case,
                    "Name a oneof's case: set(&Shape::kind, Shape::radius, 2.5)");
      if (member != Field::pointer) return;
      const bool in_order = Field::number + (What == Action::add ? 1U : 0U) > raw_.last;
      if (!in_order) raw_.out->fail(StatusCode::malformed, Field::number);
      raw_.last = Field::number;
      if constexpr (What == Action::add) {
        add_to<Field>(arguments...);
      } else {
        set_field<Field>(arguments...);
      }
    }
  }

  template <class Field, class Content>
  PROFWIRE_DETAIL_INLINE void set_field(const Content& content) {
    if constexpr (std::is_same_v<Content, typename Field::Member>) {
      detail::stream_member<Field>(*raw_.out, content);
      if constexpr (Field::required) {
        if (!Field::Slot::has(content)) return;
      }
    } else if constexpr (Field::packable) {
      detail::stream_numbers<Field>(*raw_.out, content);
    } else {
      static_assert(Field::is_singular, "Use add() for each element of this list or map");
      constexpr bool has_presence = Field::shape != detail::Shape::implicit_presence;
      detail::stream_content<typename Field::Encoding>(*raw_.out,
                                                       Field::tag,
                                                       content,
                                                       has_presence);
    }
    if constexpr (Field::required) {
      constexpr std::uint32_t next = detail::required_after(Field::number, Fields{});
      if (raw_.missing == Field::number) raw_.missing = next;
    }
  }

  template <class Field, class Content>
  PROFWIRE_DETAIL_INLINE void add_to(const Content& content) {
    static_assert(!Field::packable,
                  "A list of numbers is set whole: from a Repeated, or a lambda that appends");
    detail::stream_content<typename Field::Encoding>(*raw_.out, Field::tag, content);
  }

  template <class Field, class Content>
  PROFWIRE_DETAIL_INLINE void add_to(const typename Field::Key& key, const Content& content) {
    const auto write_value = [&content](detail::StreamOutput& out, std::uint32_t tag) {
      detail::stream_content<typename Field::Encoding>(out, tag, content);
    };
    detail::stream_entry<Field>(*raw_.out, key, write_value);
  }

  static constexpr std::uint32_t first_required = detail::required_after(0, Fields{});

  struct Raw {
    detail::StreamOutput* out;
    std::uint32_t last = 0;                  // the number of the field written last
    std::uint32_t missing = first_required;  // the lowest required one not yet written
  };
  Raw raw_;
};

// Sends the bytes that encode() would write to `sink`, a few at a time, and returns how many. A
// sink takes Bytes and returns false to stop the write with io_error. `content` is a message or,
// with the type named as in encode_stream<Batch>, a lambda that takes its StreamWriter. One that
// changes its size from one run to the next gives size_changed.
// Post: after a failure that is not the sink's, it has got nothing, or bytes that do not decode.
template <class Message = void, class Content, class Sink>
Result<std::size_t> encode_stream(const Content& content, Sink&& sink,
                                  const EncodeOptions& options = {}) {
  const auto any_sink = detail::erase_sink(sink);
  detail::StreamOutput out(any_sink, options);
  detail::stream_message<std::conditional_t<std::is_void_v<Message>, Content, Message>>(out,
                                                                                        content);
  return out.finish();
}

}  // namespace profwire
