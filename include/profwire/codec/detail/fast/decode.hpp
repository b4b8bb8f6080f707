// Decoding one message. Writers put fields in the order of their numbers, so there is no switch on
// the tag and no table. For a message with the fields 1, 2 and 3, MessageReader::read expands to:
//
//   for (;;) {
//     if (the next tag is field 1's) read field 1;
//     if (the next tag is field 2's) read field 2;
//     if (the next tag is field 3's) read field 3;
//     if (at the end) return true;
//     keep unknown fields, up to the next known tag;  // Decoder::skip_to_known_field
//   }
//
// The usual input takes one pass. A field that is out of order is read in a later one.
#pragma once

#include <profwire/codec/detail/fast/decode_map.hpp>
#include <profwire/codec/detail/fast/decode_values.hpp>
#include <profwire/fields/detail/features.hpp>

namespace profwire::detail::fast {

// Reads a repeated block of strings, messages or map entries. `in` is just past the first tag.
// Returns the block's end, or null on failure.
template <class Field>
PROFWIRE_DETAIL_INLINE const std::uint8_t* read_block(Cursor in, typename Field::Message& message,
                                                      Decoder& decoder) {
  [[maybe_unused]] constexpr std::size_t tag_size = short_tag_size(Field::tag);
  [[maybe_unused]] constexpr std::uint32_t tag_bytes = tag_bytes_of(Field::tag);
  auto& member = Field::in(message);
  if constexpr (Field::shape == Shape::map) {
    using KeyEncoding = typename Field::KeyEncoding;
    using Encoding = typename Field::Encoding;
    UnknownFields& unknown = message.unknown_fields;
    return read_entry_block<Field::tag, KeyEncoding, Encoding>(in, member, unknown, decoder);
  } else if constexpr (!Field::Encoding::is_message) {
    return read_text_block<tag_size, Field::Encoding::checks_utf8>(in, member, tag_bytes, decoder);
  } else if constexpr (are_flat(FieldsOf<typename Field::Value>{})) {
    const std::uint8_t* end = nullptr;
    if constexpr (is_inlined_list<Field>()) {
      end = fast::try_flat_block<tag_size>(in, member, tag_bytes, decoder);
    } else {
      end = fast::call_try_flat_block<tag_size>(in, member, tag_bytes, decoder);
    }
    if (PROFWIRE_DETAIL_LIKELY(end != nullptr)) return end;
    return fast::call_read_message_block<tag_size>(in, member, tag_bytes, decoder);
  } else if constexpr (is_inlined_list<Field>()) {
    return fast::read_message_block<tag_size>(in, member, tag_bytes, decoder);
  } else {
    return fast::call_read_message_block<tag_size>(in, member, tag_bytes, decoder);
  }
}

// Whether to lay the field's code out in the straight path. Elsewhere it costs two jumps when it is
// set. Producers tend to set every proto2 field, and the numbers of the smallest proto3 messages.
template <class Field>
constexpr bool is_mostly_set() {
  if (Field::shape != Shape::implicit_presence) {
    return Field::shape == Shape::optional || Field::shape == Shape::box;
  }
  return Field::Encoding::is_scalar && is_leaf<typename Field::Message>();
}

// Reads the field if it is next, and peeks at the tag after it. False only on failure.
template <class Field>
PROFWIRE_DETAIL_INLINE bool read_if_next(Cursor& in, std::uint32_t& tag_bytes,
                                         typename Field::Message& message, Decoder& decoder) {
  using Encoding = typename Field::Encoding;
  constexpr std::size_t tag_size = short_tag_size(Field::tag);
  if constexpr (Field::packable) {
    if (is_next<Field::packed_tag>(tag_bytes, in, decoder)) {
      in.at += tag_size;
      if (!read_packed<Field>(in, message, decoder)) return false;
      tag_bytes = peek_tag(in);
    }
  }
  constexpr bool expected = is_mostly_set<Field>();
  while (expected ? PROFWIRE_DETAIL_LIKELY(is_next<Field::tag>(tag_bytes, in, decoder))
                  : is_next<Field::tag>(tag_bytes, in, decoder)) {
    in.at += tag_size;
    if constexpr (Field::is_singular && !Encoding::is_closed_enum) {
      constexpr InlineVarints inlined = inline_varints_of<Field>();
      if (!read_singular<typename Field::Slot, Encoding, inlined>(in, Field::in(message), decoder))
        return false;
    } else if constexpr (Encoding::is_scalar && Field::shape != Shape::map) {
      if (!read_enum_or_element<Field>(in, message, decoder)) return false;
    } else {
      in.at = read_block<Field>(in, message, decoder);
      if (PROFWIRE_DETAIL_UNLIKELY(in.at == nullptr)) return false;
    }
    tag_bytes = peek_tag(in);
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

template <class Message, class... Fields>
struct MessageReader<Message, FieldList<Fields...>> {
  static constexpr KnownTags<Fields...> known{};

  // Tests for each field once. False on failure, or if any of `in` is left.
  PROFWIRE_DETAIL_INLINE static bool read_one_pass([[maybe_unused]] Message& message, Cursor in,
                                                   [[maybe_unused]] Decoder& decoder) {
    [[maybe_unused]] std::uint32_t tag_bytes = peek_tag(in);
    return (read_if_next<Fields>(in, tag_bytes, message, decoder) && ...) && in.at == in.end;
  }

  PROFWIRE_DETAIL_INLINE static bool read(Message& message, Cursor payload, Decoder& decoder) {
    Cursor in = payload;
    for ([[maybe_unused]] std::uint32_t tag_bytes = peek_tag(in);;
         tag_bytes = tag_bytes_of(decoder.known_tag)) {
      // One pass stops at the end, or at the first field that is not in its turn.
      if (PROFWIRE_DETAIL_UNLIKELY(!(read_if_next<Fields>(in, tag_bytes, message, decoder) && ...)))
        break;
      if (PROFWIRE_DETAIL_LIKELY(in.at == in.end)) {
        fast::note_missing(message, payload.at, decoder);
        return true;
      }
      in.at = decoder.skip_to_known_field(in.at, in.end, known.tags, &message.unknown_fields);
      if (in.at == nullptr) break;
    }
    decoder.locate_error(payload.at, payload.end);
    return false;
  }
};

// The entry points follow. table/decode.hpp has the same ones.

// What decode_root needs of a message's type.
template <class Message>
struct Root {
  using Decoder = fast::Decoder;

  PROFWIRE_DETAIL_INLINE static void clear(void* message) { make_empty<Message>(message); }
  PROFWIRE_DETAIL_INLINE static bool read(void* message, Cursor in, Decoder& decoder) {
    return fast::call_read_message(*static_cast<Message*>(message), in, decoder);
  }
  static void confirm_missing([[maybe_unused]] const void* message,
                              [[maybe_unused]] Decoder& decoder,
                              [[maybe_unused]] std::size_t input_size) {
    if constexpr (reaches_required<Message>) {
      const auto& whole = *static_cast<const Message*>(message);
      decoder.confirm_missing_required(fast::check_required(whole, decoder.depth_left), input_size);
    }
  }
};

template <class Message>
PROFWIRE_DETAIL_INLINE Root<Message> root_for() {
  return {};
}

// For scan(): decodes `in` as one element of the list, or one entry of the map, into `storage`. A
// hot loop sets `Inlined`, since a call costs as much as reading a few fields.
template <class Field, bool Inlined = false>
PROFWIRE_DETAIL_INLINE bool read_element(void* storage, Cursor in, Decoder& decoder) {
  using Value = typename Field::Value;
  if constexpr (Field::shape == Shape::map) {
    return read_entry<typename Field::KeyEncoding, typename Field::Encoding>(storage, in, decoder);
  } else if constexpr (Inlined) {
    return MessageReader<Value>::read(*make_empty<Value>(storage), in, decoder);
  } else {
    return Root<Value>::read(make_empty<Value>(storage), in, decoder);
  }
}

}  // namespace profwire::detail::fast
