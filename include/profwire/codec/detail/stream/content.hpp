// Writes what a StreamWriter is given for a field, which is a value or a lambda, to the
// StreamOutput.
#pragma once

#include <profwire/codec/detail/fast/stream.hpp>
#include <profwire/codec/detail/stream/fields.hpp>
#include <profwire/codec/detail/table/stream.hpp>
#include <profwire/wire/detail/engine_choice.hpp>

namespace profwire {

template <class Message>
class StreamWriter;

namespace detail {

// A parameter that takes no part in deduction, so that its argument converts as in an assignment.
template <class T>
using Given = const typename Identity<T>::Type&;

// What is not a T is taken for a lambda that writes one.
template <class Content, class T>
using IfLambdaFor = stl::enable_if_t<!stl::is_convertible_v<const Content&, const T&>, int>;

// The lowest required field above `number`, or 0.
template <class... Fields>
constexpr std::uint32_t required_after([[maybe_unused]] std::uint32_t number,
                                       FieldList<Fields...> /*fields*/) {
  std::uint32_t next = 0;
  static_cast<void>(
      (((next = Fields::required && Fields::number > number ? Fields::number : 0) != 0) || ...));
  return next;
}

// How far a StreamWriter has come in its message.
template <class Message>
struct StreamPosition {
  static constexpr std::uint32_t first_required = required_after(0, FieldsOf<Message>{});

  StreamOutput* out;
  std::uint32_t last = 0;                  // the number of the field written last
  std::uint32_t missing = first_required;  // the lowest required one not yet written
};

inline namespace PROFWIRE_DETAIL_ENGINE {

// `content` is a struct, or a lambda that takes its StreamWriter.
template <class Message, class Content>
PROFWIRE_DETAIL_INLINE void stream_message(StreamOutput& out, const Content& content) {
  if constexpr (stl::is_same_v<Content, Message>) {
    engine::Streaming::stream_struct(out, content);
  } else {
    static_assert(stl::is_invocable_v<const Content&, StreamWriter<Message>&>,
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
  if constexpr (stl::is_same_v<Content, Value>) {
    stream_value<engine::Streaming, Encoding>(out, tag, content);
  } else if constexpr (Encoding::is_message) {
    const auto payload = [&content](StreamOutput& inner) { stream_message<Value>(inner, content); };
    out.delimited(tag, Delimited::message, erase_as<Payload>(payload));
  } else {
    static_assert(Encoding::is_string_or_bytes, "This value does not fit the field's type");
    const auto payload = [&content, tag](StreamOutput& inner) {
      const auto append = [&inner, tag](Str piece) {
        check_text<engine::Streaming, Encoding>(inner, tag, piece);
        inner.raw(tag, bytes_of(piece), piece.size());
      };
      static_assert(stl::is_invocable_v<const Content&, decltype(append)&>,
                    "A streamed string is a literal, borrow(x), or a lambda that takes `append`");
      content(append);
    };
    out.delimited(tag,
                  even_if_empty ? Delimited::text : Delimited::omitted_if_empty,
                  erase_as<Payload>(payload));
  }
}

// StreamWriter's work, apart from its overloads.
template <class Message>
class FieldStreamer {
 public:
  PROFWIRE_DETAIL_INLINE explicit FieldStreamer(StreamPosition<Message>& position)
      : position_(position) {}

  template <std::uint32_t Number, class Member, class Content>
  PROFWIRE_DETAIL_INLINE void set_case(Member Message::*member, const Content& content) {
    static_assert(SlotFor<Member, Number>::fields_in_member != 0);  // a case of this oneof
    write<Action::set_case, Number>(member, Fields{}, content);
  }

  template <class Member, class Content>
  PROFWIRE_DETAIL_INLINE void set(Member Message::*member, const Content& content) {
    write<Action::set>(member, Fields{}, content);
  }

  template <class Member, class... Arguments>
  PROFWIRE_DETAIL_INLINE void add(Member Message::*member, const Arguments&... arguments) {
    write<Action::add>(member, Fields{}, arguments...);
  }

 private:
  using Fields = FieldsOf<Message>;
  enum class Action : std::uint8_t { set, add, set_case };

  // Finds the declared field for a pointer to a member, by comparing that with each field of the
  // same type. An optimizing compiler folds the comparisons away.
  template <Action What, std::uint32_t Number = 0, class Member, class... All, class... Arguments>
  PROFWIRE_DETAIL_INLINE void write(Member Message::*member, FieldList<All...> /*fields*/,
                                    const Arguments&... arguments) {
    (write_if_same<What, Number, All>(member, arguments...), ...);
  }

  template <Action What, std::uint32_t Number, class Field, class Member, class... Arguments>
  PROFWIRE_DETAIL_INLINE void write_if_same([[maybe_unused]] Member Message::*member,
                                            [[maybe_unused]] const Arguments&... arguments) {
    static_assert(!stl::is_same_v<Member, UnknownFields>, "Only a struct has unknown fields");
    if constexpr (stl::is_same_v<Member, typename Field::Member> &&
                  (Number == 0 || Number == Field::number)) {
      static_assert(Field::shape != Shape::oneof || What == Action::set_case,
                    "Name a oneof's case: set(&Shape::kind, Shape::radius, 2.5)");
      if (member != Field::pointer) return;
      const bool in_order = Field::number + (What == Action::add ? 1U : 0U) > position_.last;
      if (!in_order) position_.out->fail(StatusCode::malformed, Field::number);
      position_.last = Field::number;
      if constexpr (What == Action::add) {
        add_to<Field>(arguments...);
      } else {
        set_field<Field>(arguments...);
      }
    }
  }

  template <class Field, class Content>
  PROFWIRE_DETAIL_INLINE void set_field(const Content& content) {
    if constexpr (stl::is_same_v<Content, typename Field::Member>) {
      stream_member<engine::Streaming, Field>(*position_.out, content);
      if constexpr (Field::required) {
        if (!Field::Slot::has(content)) return;
      }
    } else if constexpr (Field::packable) {
      stream_numbers<engine::Streaming, Field>(*position_.out, content);
    } else {
      static_assert(Field::is_singular, "Use add() for each element of this list or map");
      constexpr bool has_presence = Field::shape != Shape::implicit_presence;
      stream_content<typename Field::Encoding>(*position_.out, Field::tag, content, has_presence);
    }
    if constexpr (Field::required) {
      constexpr std::uint32_t next = required_after(Field::number, Fields{});
      if (position_.missing == Field::number) position_.missing = next;
    }
  }

  template <class Field, class Content>
  PROFWIRE_DETAIL_INLINE void add_to(const Content& content) {
    static_assert(!Field::packable,
                  "A list of numbers is set whole: from a Repeated, or a lambda that appends");
    stream_content<typename Field::Encoding>(*position_.out, Field::tag, content);
  }

  template <class Field, class Content>
  PROFWIRE_DETAIL_INLINE void add_to(const typename Field::Key& key, const Content& content) {
    const auto write_value = [&content](StreamOutput& out, std::uint32_t tag) {
      stream_content<typename Field::Encoding>(out, tag, content);
    };
    stream_entry<engine::Streaming, Field>(*position_.out, key, write_value);
  }

  StreamPosition<Message>& position_;
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace detail
}  // namespace profwire
