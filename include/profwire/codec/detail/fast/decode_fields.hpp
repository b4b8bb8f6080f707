// Decoding one message. Writers put fields in the order of their numbers, so this tests for each
// tag in that order, with no switch and no table, and goes round again for any that were not.
#pragma once

#include <profwire/codec/detail/fast/decode_map.hpp>
#include <profwire/codec/detail/fast/decode_values.hpp>

namespace profwire::detail::fast {

template <class Field>
PROFWIRE_DETAIL_INLINE bool read_tagged(Cursor& in, typename Field::Message& message,
                                        Decoder& decoder) {
  [[maybe_unused]] constexpr std::uint32_t tag_bytes = tag_bytes_of(Field::tag);
  if constexpr (Field::is_singular || Field::packable) {
    return read_one<Field>(in, message, decoder);
  } else if constexpr (Field::shape == Shape::map) {
    return read_entries<Field>(in, message, decoder);
  } else if constexpr (Field::Encoding::is_message) {
    return fast::read_child_list(in, Field::in(message), tag_bytes, decoder);
  } else {
    return read_text_list<Field::Encoding::checks_utf8>(in, Field::in(message), tag_bytes, decoder);
  }
}

// Reads the field if it is next, and peeks at the tag after it. False only on failure.
template <class Field>
PROFWIRE_DETAIL_INLINE bool read_if_next(Cursor& in, std::uint32_t& tag_bytes,
                                         typename Field::Message& message, Decoder& decoder) {
  constexpr std::size_t tag_size = short_tag_size(Field::tag);
  if constexpr (Field::packable) {
    if (is_next<Field::packed_tag>(tag_bytes, in, decoder)) {
      in.at += tag_size;
      if (!read_packed<Field>(in, message, decoder)) return false;
      tag_bytes = peek_tag(in);
    }
  }
  while (is_next<Field::tag>(tag_bytes, in, decoder)) {
    in.at += tag_size;
    if (!read_tagged<Field>(in, message, decoder)) return false;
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
struct FieldReader<Message, FieldList<Fields...>> {
  static constexpr KnownTags<Fields...> known{};

  // Stops at the end, or at the first field that is not in its turn. False only on failure.
  PROFWIRE_DETAIL_INLINE static bool read_in_order([[maybe_unused]] Cursor& in,
                                                   [[maybe_unused]] std::uint32_t tag_bytes,
                                                   [[maybe_unused]] Message& message,
                                                   [[maybe_unused]] Decoder& decoder) {
    return (read_if_next<Fields>(in, tag_bytes, message, decoder) && ...);
  }
};

}  // namespace profwire::detail::fast
