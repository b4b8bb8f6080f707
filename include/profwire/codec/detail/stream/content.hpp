// Writes a field's content to the StreamOutput. That is a value, or a lambda that writes one.
#pragma once

#include <profwire/codec/detail/fast/encode.hpp>
#include <profwire/codec/detail/stream/output.hpp>
#include <profwire/codec/detail/table/stream.hpp>
#include <profwire/wire/utf8.hpp>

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

enum class StreamAction : std::uint8_t { set, add };

inline namespace PROFWIRE_DETAIL_ENGINE {

template <class Message, class... Fields>
void stream_struct(StreamOutput& out, const Message& message, FieldList<Fields...> fields);

// `content` is a struct, or a lambda that takes its StreamWriter.
template <class Message, class Content>
PROFWIRE_DETAIL_INLINE void stream_message(StreamOutput& out, const Content& content) {
  if constexpr (stl::is_same_v<Content, Message> && optimize_size) {
    table::stream_struct(out, content);
  } else if constexpr (stl::is_same_v<Content, Message>) {
    detail::stream_struct(out, content, FieldsOf<Message>{});
  } else {
    static_assert(stl::is_invocable_v<const Content&, StreamWriter<Message>&>,
                  "A streamed message is a struct of its type, or a lambda (not a mutable one) "
                  "that takes a StreamWriter of that type");
    auto writer = Access::make<StreamWriter<Message>>(&out);
    content(writer);
    out.check_required(Access::raw(writer).missing);
  }
}

template <class Encoding>
PROFWIRE_DETAIL_INLINE void check_text(StreamOutput& out, std::uint32_t tag, Str text) {
  if (Encoding::checks_utf8 && !engine::is_utf8(bytes_of(text), text.size())) {
    out.fail(StatusCode::invalid_utf8, number_of(tag));
  }
}

// One value, or a lambda that writes a message or the pieces of a string. `pieces` is how those are
// delimited.
template <class Encoding, class Content>
PROFWIRE_DETAIL_INLINE void stream_value(StreamOutput& out, std::uint32_t tag,
                                         const Content& content,
                                         [[maybe_unused]] Delimited pieces = Delimited::text) {
  using Value = typename Encoding::Value;
  if constexpr (Encoding::is_message) {
    const auto payload = [&content](StreamOutput& inner) { stream_message<Value>(inner, content); };
    out.delimited(tag, Delimited::message, erase_as<Payload>(payload));
  } else if constexpr (!stl::is_same_v<Content, Value>) {
    static_assert(Encoding::is_string_or_bytes, "This value does not fit the field's type");
    const auto payload = [&content, tag](StreamOutput& inner) {
      const auto append = [&inner, tag](Str piece) {
        check_text<Encoding>(inner, tag, piece);
        inner.raw(tag, bytes_of(piece), piece.size());
      };
      static_assert(stl::is_invocable_v<const Content&, decltype(append)&>,
                    "A streamed string is a literal, borrow(x), or a lambda that takes `append`");
      content(append);
    };
    out.delimited(tag, pieces, erase_as<Payload>(payload));
  } else if constexpr (Encoding::is_string_or_bytes) {
    check_text<Encoding>(out, tag, content);
    out.text(tag, bytes_of(content), content.size());
  } else if constexpr (Encoding::wire_type == WireType::varint) {
    out.varint(tag, to_wire<Encoding::type>(content));
  } else {
    out.fixed(tag, to_wire<Encoding::type>(content));
  }
}

// `each(append)` calls append(number) for every element.
template <class Field, class Each>
void stream_numbers(StreamOutput& out, const Each& each) {
  const auto payload = [&each](StreamOutput& inner) {
    const auto append = [&inner](typename Field::Value number) {
      stream_value<typename Field::Encoding>(inner, Field::packed ? 0 : Field::tag, number);
    };
    each(append);
  };
  if constexpr (Field::packed) {
    out.delimited(Field::packed_tag, Delimited::omitted_if_empty, erase_as<Payload>(payload));
  } else {
    payload(out);
  }
}

// An entry always has its key and its value, even when they are zero.
template <class Field, class Content>
void stream_entry(StreamOutput& out, const typename Field::Key& key, const Content& content) {
  const auto payload = [&](StreamOutput& inner) {
    using KeyEncoding = typename Field::KeyEncoding;
    stream_value<KeyEncoding>(inner, make_tag(1, KeyEncoding::wire_type), key);
    stream_value<typename Field::Encoding>(inner, make_tag(2, Field::Encoding::wire_type), content);
  };
  out.delimited(Field::tag, Delimited::message, erase_as<Payload>(payload));
}

template <class Field>
PROFWIRE_DETAIL_INLINE void stream_member(StreamOutput& out, const typename Field::Member& member) {
  using Encoding = typename Field::Encoding;
  if constexpr (Field::is_singular) {
    if (Field::Slot::has(member)) stream_value<Encoding>(out, Field::tag, Field::Slot::get(member));
  } else if constexpr (Field::shape == Shape::map) {
    std::uint32_t place = no_entry;
    for (std::uint32_t done = 0; done != member.size() && out.ok(); ++done) {
      place = out.options.sort_maps ? detail::neighbor_in(member, place, true) : done;
      stream_entry<Field>(out, member.begin()[place].key, member.begin()[place].value);
    }
  } else if constexpr (Field::packed) {
    if (member.empty()) return;
    stream_numbers<Field>(out, [&member](const auto& append) {
      for (const auto number : member) append(number);
    });
  } else {
    for (const auto& element : member) stream_value<Encoding>(out, Field::tag, element);
  }
}

// A struct is measured once for each level above it, so the fast engine hands that job to its much
// faster encoded_size(). That function works backwards, though, and in a message with several
// faults it would report the last. So if it fails, this returns false, and the forward walk finds
// the first.
template <class Message>
PROFWIRE_DETAIL_NOINLINE bool count_ahead(StreamOutput& out, const Message& message) {
  const Result<std::size_t> size = fast::encoded_size(message, out.options);
  out.is_bound_to_fail = !size.ok() || *size > out.room();
  if (!out.is_bound_to_fail) out.raw(0, nullptr, *size);
  return !out.is_bound_to_fail;
}

// With the fast engine, a struct goes through the same code as the fields that a lambda sets.
template <class Message, class... Fields>
void stream_struct(StreamOutput& out, const Message& message, FieldList<Fields...> fields) {
  if (out.counting() && !out.is_bound_to_fail && detail::count_ahead(out, message)) return;
  out.check_required(fast::first_missing(message, fields));
  (stream_member<Fields>(out, Fields::in(message)), ...);
  const Bytes unknown = message.unknown_fields.bytes();
  if (!unknown.empty()) out.raw(0, unknown.data(), unknown.size());
}

// What StreamWriter::set does, once it has found the field.
template <class Field, class Content>
PROFWIRE_DETAIL_INLINE void set_field(StreamPosition<typename Field::Message>& position,
                                      const Content& content) {
  if constexpr (stl::is_same_v<Content, typename Field::Member>) {
    stream_member<Field>(*position.out, content);
    if constexpr (Field::required) {
      if (!Field::Slot::has(content)) return;
    }
  } else if constexpr (Field::packable) {
    stream_numbers<Field>(*position.out, content);
  } else {
    static_assert(Field::is_singular, "Use add() for each element of this list or map");
    constexpr Delimited pieces =
        Field::shape == Shape::implicit_presence ? Delimited::omitted_if_empty : Delimited::text;
    stream_value<typename Field::Encoding>(*position.out, Field::tag, content, pieces);
  }
  if constexpr (Field::required) {
    constexpr auto next = required_after(Field::number, FieldsOf<typename Field::Message>{});
    if (position.missing == Field::number) position.missing = next;
  }
}

// Writes `Field` if `member` points to it. `Number` is that of a oneof's case, or 0.
template <StreamAction Action, std::uint32_t Number, class Field, class Message, class Member,
          class Content, class... Key>
PROFWIRE_DETAIL_INLINE void stream_if_same([[maybe_unused]] StreamPosition<Message>& position,
                                           [[maybe_unused]] Member Message::*member,
                                           [[maybe_unused]] const Content& content,
                                           [[maybe_unused]] const Key&... key) {
  if constexpr (stl::is_same_v<Member, typename Field::Member> &&
                (Number == 0 || Number == Field::number)) {
    static_assert(Field::shape != Shape::oneof || Number != 0,
                  "Name a oneof's case: set(&Shape::kind, Shape::radius, 2.5)");
    if (member != Field::pointer) return;
    const bool in_order = Field::number + (Action == StreamAction::add ? 1U : 0U) > position.last;
    if (!in_order) position.out->fail(StatusCode::malformed, Field::number);
    position.last = Field::number;
    if constexpr (Action == StreamAction::set) {
      set_field<Field>(position, content);
    } else if constexpr (Field::shape == Shape::map) {
      stream_entry<Field>(*position.out, key..., content);
    } else {
      static_assert(!Field::packable,
                    "A list of numbers is set whole: from a Repeated, or a lambda that appends");
      stream_value<typename Field::Encoding>(*position.out, Field::tag, content);
    }
  }
}

// Finds the declared field for a pointer to a member, by comparing that with each field of the same
// type. An optimizing compiler folds the comparisons away.
template <StreamAction Action, std::uint32_t Number = 0, class Message, class... Fields,
          class Member, class... Arguments>
PROFWIRE_DETAIL_INLINE void stream_field(StreamPosition<Message>& position,
                                         FieldList<Fields...> /*fields*/, Member Message::*member,
                                         const Arguments&... arguments) {
  static_assert(!stl::is_same_v<Member, UnknownFields>, "Only a struct has unknown fields");
  // This refuses a case of another oneof.
  if constexpr (Number != 0) static_assert(SlotFor<Member, Number>::fields_in_member != 0);
  (stream_if_same<Action, Number, Fields>(position, member, arguments...), ...);
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace detail
}  // namespace profwire
