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
// runs up to n + 1 times, and must write the same each time: read a sensor before the call. For the
// same reason the time grows with size times depth, and where there is room, encode() is faster.
#pragma once

#include <profwire/codec/detail/stream/content.hpp>
#include <profwire/codec/encode.hpp>

namespace profwire {

// Writes the fields of one message. They must come in the order of their numbers, as encode()
// writes them: any other, or a field that is set twice, gives `malformed`. That a map's keys are
// unique and a oneof has one case is not checked.
template <class Message>
class StreamWriter {
 public:
  StreamWriter(const StreamWriter&) = delete;
  StreamWriter& operator=(const StreamWriter&) = delete;

  // Writes a field as if `value` were assigned to it.
  template <class Member>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void set(Member Message::*member,
                                                             detail::Given<Member> value) {
    detail::stream_field<Action::set>(raw_, Fields{}, member, value);
  }

  // The same from a submessage's struct, or from a lambda. That of a submessage takes its
  // StreamWriter. That of a string or a list of numbers takes `auto& append`, and calls it with
  // each piece or number; each piece of a proto3 string must be valid UTF-8 by itself.
  template <class Member, class Content, detail::IfLambdaFor<Content, Member> = 0>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void set(Member Message::*member,
                                                             const Content& content) {
    detail::stream_field<Action::set>(raw_, Fields{}, member, content);
  }

  // One case of a oneof.
  template <const auto&... Cases, std::uint32_t Number, class T, auto Default>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void set(Oneof<Cases...> Message::*member,
                                                             Case<Number, T, Default> /*field*/,
                                                             detail::Given<T> value) {
    static_assert(!detail::is_box<T>, "Pass the message in this Box, not the Box");
    detail::stream_field<Action::set, Number>(raw_, Fields{}, member, value);
  }
  template <const auto&... Cases, std::uint32_t Number, class T, auto Default, class Content,
            detail::IfLambdaFor<Content, T> = 0>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void set(Oneof<Cases...> Message::*member,
                                                             Case<Number, T, Default> /*field*/,
                                                             const Content& content) {
    detail::stream_field<Action::set, Number>(raw_, Fields{}, member, content);
  }

  // One more element of a list of messages or strings.
  template <class T>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void add(Repeated<T> Message::*member,
                                                             detail::Given<T> element) {
    detail::stream_field<Action::add>(raw_, Fields{}, member, element);
  }
  template <class T, class Content, detail::IfLambdaFor<Content, T> = 0>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void add(Repeated<T> Message::*member,
                                                             const Content& content) {
    detail::stream_field<Action::add>(raw_, Fields{}, member, content);
  }

  // One more entry of a map. The option sort_maps does not reorder these.
  template <class Key, class T>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void add(Map<Key, T> Message::*member,
                                                             detail::Given<Key> key,
                                                             detail::Given<T> value) {
    detail::stream_field<Action::add>(raw_, Fields{}, member, value, key);
  }
  template <class Key, class T, class Content, detail::IfLambdaFor<Content, T> = 0>
  PROFWIRE_DETAIL_PER_ENGINE PROFWIRE_DETAIL_INLINE void add(Map<Key, T> Message::*member,
                                                             detail::Given<Key> key,
                                                             const Content& content) {
    detail::stream_field<Action::add>(raw_, Fields{}, member, content, key);
  }

  // False once the write has failed. Later calls do nothing, so a long loop may as well stop.
  bool ok() const { return raw_.out->ok(); }

 private:
  friend struct detail::Access;
  using Action = detail::StreamAction;
  using Fields = detail::FieldsOf<Message>;

  PROFWIRE_DETAIL_INLINE explicit StreamWriter(detail::StreamOutput* out) : raw_{out} {}

  detail::StreamPosition<Message> raw_;
};

inline namespace PROFWIRE_DETAIL_ENGINE {

// Sends the bytes that encode() would write to `sink`, a few at a time, and returns how many. A
// sink takes Bytes, and returns false to end the write with io_error. `content` is a message or,
// with the type named as in encode_stream<Batch>, a lambda that takes its StreamWriter. One that
// changes its size from one run to the next gives size_changed. The other failures are those of
// encode(), and the first in the order of writing is reported.
// Post: after a failure that is not the sink's, it has got nothing, or bytes that do not decode.
template <class Message = void, class Content, class Sink>
Result<std::size_t> encode_stream(const Content& content, Sink&& sink,
                                  const EncodeOptions& options = {}) {
  const auto any_sink = detail::erase_sink(sink);
  detail::StreamOutput out(any_sink, options);
  detail::stream_message<
      detail::stl::conditional_t<detail::stl::is_void_v<Message>, Content, Message>>(out, content);
  return out.finish();
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire
