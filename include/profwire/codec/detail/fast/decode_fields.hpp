// Decoding one message. Writers put fields in the order of their numbers, so this tests for each
// tag in that order, with no switch and no table, and goes round again for any that were not.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/fast/decode_map.hpp>
#include <profwire/codec/detail/fast/decode_values.hpp>
#include <profwire/codec/required.hpp>

namespace profwire::detail {

// Matches no tag, so the fields after a failure need no test of their own for it.
inline constexpr std::uint32_t failed_hint = 0xFFFFFFFF;

// From a tag to the next hint in one function, which a build for size shares among fields.
template <class Slot, class Encoding, std::size_t TagSize>
PROFWIRE_DETAIL_HOT std::uint32_t step_over_singular(Cursor& in, typename Slot::Member& member,
                                                     Decoder& decoder) {
  in.at += TagSize;
  return read_singular<Slot, Encoding>(in, member, decoder) ? peek_hint(in) : failed_hint;
}

template <class Field>
PROFWIRE_DETAIL_INLINE bool read_tagged(Cursor& in, typename Field::Message& message,
                                        Decoder& decoder) {
  [[maybe_unused]] constexpr std::uint32_t hint = hint_for(Field::tag);
  if constexpr (Field::is_singular || Field::packable) {
    return read_one<Field>(in, message, decoder);
  } else if constexpr (Field::shape == Shape::map) {
    return read_entries<Field>(in, message, decoder);
  } else if constexpr (Field::Encoding::is_message) {
    return read_child_list(kind_of<typename Field::Value>(),
                           in,
                           Access::raw(Field::in(message)),
                           hint,
                           decoder);
  } else {
    return read_text_list<Field::Encoding::checks_utf8>(in, Field::in(message), hint, decoder);
  }
}

// Reads the field if it is next, and takes a new hint. A failure returns false, or leaves
// failed_hint.
template <class Field>
PROFWIRE_DETAIL_INLINE bool read_if_next(Cursor& in, std::uint32_t& hint,
                                         typename Field::Message& message, Decoder& decoder) {
  using Encoding = typename Field::Encoding;
  constexpr std::size_t tag_size = hint_size(Field::tag);
  if constexpr (Field::packable) {
    if (is_next<Field::packed_tag>(hint, in, decoder)) {
      in.at += tag_size;
      if (!read_packed<Field>(in, message, decoder)) return false;
      hint = peek_hint(in);
    }
  }
  while (is_next<Field::tag>(hint, in, decoder)) {
    if constexpr (!favor_speed && Field::is_singular && !Encoding::is_closed_enum) {
      hint = step_over_singular<typename Field::Slot, Encoding, tag_size>(in,
                                                                          Field::in(message),
                                                                          decoder);
    } else {
      in.at += tag_size;
      if (!read_tagged<Field>(in, message, decoder)) return false;
      hint = peek_hint(in);
    }
    if constexpr (!Field::packable) break;
  }
  return true;
}

// The tags that a message reads, and then 0.
template <class... Fields>
struct KnownTags {
  constexpr KnownTags() {
    [[maybe_unused]] std::size_t count = 0;
    ((tags[count++] = Fields::tag), ...);
    ((Fields::packable ? tags[count++] = Fields::packed_tag : 0), ...);
  }
  std::uint32_t tags[(1 + ... + (Fields::packable ? 2 : 1))] = {};
};

template <class Message, class List = FieldsOf<Message>>
struct FieldReader;

template <class Message, class... Fields>
struct FieldReader<Message, FieldList<Fields...>> {
  static constexpr std::size_t size = sizeof(Message);
  static constexpr KnownTags<Fields...> known{};
  static constexpr const std::uint32_t* known_tags = known.tags;

  // Stops at the end, or at the first field that is not in its turn. False only on failure.
  PROFWIRE_DETAIL_INLINE static bool read_in_order([[maybe_unused]] Cursor& in,
                                                   [[maybe_unused]] std::uint32_t hint,
                                                   [[maybe_unused]] void* message,
                                                   [[maybe_unused]] Decoder& decoder) {
    return (read_if_next<Fields>(in, hint, *static_cast<Message*>(message), decoder) && ...) &&
           (favor_speed || hint != failed_hint);
  }

  PROFWIRE_DETAIL_INLINE static UnknownFields* unknown_fields(void* message) {
    return &static_cast<Message*>(message)->unknown_fields;
  }
  PROFWIRE_DETAIL_INLINE static void note_missing(const void* message, const std::uint8_t* begin,
                                                  Decoder& decoder) {
    const std::uint32_t number =
        first_missing(*static_cast<const Message*>(message), FieldList<Fields...>{});
    if (number != 0) decoder.suspect_missing(number, begin);
  }
  PROFWIRE_DETAIL_INLINE static void clear(void* message) { make_empty<Message>(message); }
};

template <class Message>
struct MessageKind {
  // Reads like a pointer to an AnyMessageKind, and costs no register.
  PROFWIRE_DETAIL_INLINE const auto* operator->() const {
    return &default_instance<FieldReader<Message>>;
  }
};

template <class Message>
const AnyMessageKind* any_kind_of() {
  using Reader = FieldReader<Message>;
  static constexpr AnyMessageKind kind = {Reader::size,
                                          Reader::known_tags,
                                          Reader::read_in_order,
                                          Reader::unknown_fields,
                                          Reader::note_missing};
  return &kind;
}

// Merges the bytes into `message`.
template <class Message>
PROFWIRE_DETAIL_INLINE bool decode_message(Message& message, const std::uint8_t* begin,
                                           const std::uint8_t* end, Decoder& decoder) {
  return call_read_messages(kind_of<Message>(), &message, {begin, end}, end, 0, decoder);
}

}  // namespace profwire::detail
