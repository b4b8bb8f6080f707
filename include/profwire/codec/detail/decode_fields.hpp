// Decoding one message. Writers put fields in the order of their numbers, so this tests for each
// tag in that order, with no switch and no table, and goes round again for any that were not.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/detail/decoder.hpp>
#include <profwire/codec/detail/inlining.hpp>
#include <profwire/codec/required.hpp>
#include <profwire/fields/detail/schema.hpp>
#include <profwire/wire/utf8.hpp>

namespace profwire::detail {

template <class Message>
PROFWIRE_DETAIL_CALLED bool decode_run(Message* message, const std::uint8_t* begin,
                                       const std::uint8_t* end, Decoder& decoder,
                                       const std::uint8_t* run_end, std::size_t tag_size);

template <class Message>
PROFWIRE_DETAIL_INLINE bool read_messages(Message* message, Cursor payload,
                                          const std::uint8_t* run_end, std::size_t tag_size,
                                          Decoder& decoder);

// Submessages, the first of them in `payload`.
template <class Message>
PROFWIRE_DETAIL_INLINE bool read_children(Message* first, Cursor payload,
                                          const std::uint8_t* run_end, std::size_t tag_size,
                                          Decoder& decoder) {
  if (!decoder.enter(payload.end)) return false;
  if constexpr (is_inlined<Message>()) {
    if (!read_messages(first, payload, run_end, tag_size, decoder)) return false;
  } else {
    if (!decode_run(first, payload.at, payload.end, decoder, run_end, tag_size)) return false;
  }
  decoder.leave();
  return true;
}

// Merges the bytes into `message`.
template <class Message>
PROFWIRE_DETAIL_INLINE bool decode_message(Message& message, const std::uint8_t* begin,
                                           const std::uint8_t* end, Decoder& decoder) {
  return decode_run(&message, begin, end, decoder, end, 0);
}

template <bool ChecksUtf8>
PROFWIRE_DETAIL_HOT bool read_text(Cursor payload, Str& value, Decoder& decoder) {
  const std::size_t size = payload.left();
  if (ChecksUtf8 && !is_utf8(payload.at, size))
    return decoder.fail(StatusCode::invalid_utf8, payload.end);
  if (PROFWIRE_DETAIL_UNLIKELY(decoder.copy_strings)) {
    payload.at = decoder.copy_text(payload.at, size);
    if (payload.at == nullptr) return false;
  }
  value = make_str(payload.at, size);
  return true;
}

// In all of these, `in` is at a value and has at least one byte left.

template <class Encoding>
PROFWIRE_DETAIL_HOT bool read_value(Cursor& in, typename Encoding::Value& value,
                                    [[maybe_unused]] Decoder& decoder) {
  if constexpr (Encoding::is_scalar) {
    WireBits<Encoding::type> bits = 0;
    if constexpr (Encoding::wire_type == WireType::varint) {
      if (!read_varint(in, bits)) return false;
    } else {
      if (!read_fixed(in, bits)) return false;
    }
    value = from_wire<Encoding::type, typename Encoding::Value>(bits);
    return true;
  } else {
    Cursor payload{};
    if (!read_payload(in, payload)) return false;
    if constexpr (Encoding::is_message) {
      return read_children(&value, payload, payload.end, 0, decoder);
    } else {
      return read_text<Encoding::checks_utf8>(payload, value, decoder);
    }
  }
}

template <class Slot, class Encoding>
PROFWIRE_DETAIL_HOT bool read_singular(Cursor& in, typename Slot::Member& member,
                                       Decoder& decoder) {
  if constexpr (Encoding::is_message) {
    auto* const child = Slot::ensure(member, decoder.arena);
    if (PROFWIRE_DETAIL_UNLIKELY(child == nullptr)) return decoder.fail_to_allocate(in.at + 1);
    return read_value<Encoding>(in, *child, decoder);
  } else {
    typename Encoding::Value value{};
    if (!read_value<Encoding>(in, value, decoder)) return false;
    Slot::set(member, value);
    return true;
  }
}

// One value of a singular field or of a list of scalars.
template <class Field>
PROFWIRE_DETAIL_INLINE bool read_one(Cursor& in, typename Field::Message& message,
                                     Decoder& decoder) {
  using Encoding = typename Field::Encoding;
  if constexpr (Field::is_singular && !Encoding::is_closed_enum) {
    return read_singular<typename Field::Slot, Encoding>(in, Field::in(message), decoder);
  } else {
    [[maybe_unused]] const std::uint8_t* const start = in.at;
    typename Field::Value value{};
    if (!read_value<Encoding>(in, value, decoder)) return false;
    if constexpr (Encoding::is_closed_enum) {
      if (!is_listed(value))
        return decoder.keep_unlisted(message.unknown_fields, Field::tag, {start, in.at});
    }
    if constexpr (Field::is_singular) {
      Field::Slot::set(Field::in(message), value);
    } else if (Field::in(message).add(decoder.arena, value) == nullptr) {
      return decoder.fail_to_allocate(in.at);
    }
    return true;
  }
}

template <class Field>
PROFWIRE_DETAIL_HOT bool read_packed(Cursor& in, typename Field::Message& message,
                                     Decoder& decoder) {
  using Encoding = typename Field::Encoding;
  using Value = typename Field::Value;
  Cursor payload{};
  if (!read_payload(in, payload)) return false;
  if (payload.left() == 0) return true;

  std::size_t count = 0;
  bool whole = false;
  if constexpr (Encoding::wire_type == WireType::varint) {
    for (const std::uint8_t* at = payload.at; at != payload.end; ++at) count += *at < 0x80 ? 1 : 0;
    whole = *(payload.end - 1) < 0x80;
  } else {
    count = payload.left() / sizeof(Value);
    whole = payload.left() % sizeof(Value) == 0;
  }
  if (!whole) return decoder.fail(StatusCode::malformed, in.at);
  RawList& list = Access::raw(Field::in(message));
  if (!reserve_more(list, count, sizeof(Value), decoder.arena))
    return decoder.fail_to_allocate(in.at);

  Value* next = Field::in(message).end();
  if constexpr (Encoding::wire_type != WireType::varint && known_little_endian) {
    copy_bytes(next, payload.at, payload.left());
    next += count;
  } else {
    do {
      [[maybe_unused]] const std::uint8_t* const start = payload.at;
      if (!read_value<Encoding>(payload, *next, decoder))
        return decoder.fail(StatusCode::malformed, in.at);
      if constexpr (Encoding::is_closed_enum) {
        if (!is_listed(*next)) {
          if (!decoder.keep_unlisted(message.unknown_fields, Field::tag, {start, payload.at}))
            return false;
          continue;
        }
      }
      ++next;
    } while (payload.left() != 0);
  }
  list.size = static_cast<std::uint32_t>(next - Field::in(message).begin());
  return true;
}

// A run of strings or messages.
template <class Encoding>
PROFWIRE_DETAIL_HOT bool read_run(Cursor& in, Repeated<typename Encoding::Value>& member,
                                  std::uint32_t hint, std::size_t tag_size, Decoder& decoder) {
  using Value = typename Encoding::Value;
  Cursor payload{};
  if (!read_payload(in, payload)) return false;
  ClaimedRun run{};
  if constexpr (is_inlined<Value>()) {
    run = claim_run(in, hint, Access::raw(member), sizeof(Value), decoder);
  } else {
    run = call_claim_run(in, hint, Access::raw(member), sizeof(Value), decoder);
  }
  auto* next = static_cast<Value*>(run.first_element);
  if (PROFWIRE_DETAIL_UNLIKELY(next == nullptr)) return false;
  in.at = run.end;
  if constexpr (Encoding::is_message) {
    return read_children(make_empty<Value>(next), payload, run.end, tag_size, decoder);
  } else {
    for (;; payload = next_in_run(payload.end, run.end, tag_size)) {
      if (!read_text<Encoding::checks_utf8>(payload, *next++, decoder)) return false;
      if (payload.end == run.end) return true;
    }
  }
}

template <std::uint32_t Tag>
PROFWIRE_DETAIL_INLINE bool is_next(std::uint32_t hint, [[maybe_unused]] const Cursor& in,
                                    [[maybe_unused]] const Decoder& decoder) {
  if constexpr (hint_size(Tag) == 1) {
    return static_cast<std::uint8_t>(hint) == Tag;
  } else if constexpr (hint_size(Tag) == 2) {
    return hint == hint_for(Tag) && PROFWIRE_DETAIL_LIKELY(in.left() > 2);
  } else {
    return hint == hint_for(Tag) && decoder.resumed_tag == Tag;
  }
}

// Reads a map entry, which is a message of two fields whose unknown ones are dropped.
template <class KeyEncoding, class Encoding>
PROFWIRE_DETAIL_HOT bool read_entry(Cursor entry, typename KeyEncoding::Value& key,
                                    typename Encoding::Value& value, Decoder& decoder) {
  constexpr std::uint32_t key_tag = make_tag(1, KeyEncoding::wire_type);
  constexpr std::uint32_t value_tag = make_tag(2, Encoding::wire_type);
  static constexpr std::uint32_t known_tags[] = {key_tag, value_tag, 0};
  Cursor in = entry;
  for (std::uint32_t hint = peek_hint(in);; hint = decoder.resumed_tag) {
    if (is_next<key_tag>(hint, in, decoder)) {
      ++in.at;
      if (!read_value<KeyEncoding>(in, key, decoder)) break;
      hint = peek_hint(in);
    }
    if (is_next<value_tag>(hint, in, decoder)) {
      ++in.at;
      if (!read_value<Encoding>(in, value, decoder)) break;
    }
    if (PROFWIRE_DETAIL_LIKELY(in.left() == 0)) return true;
    in.at = decoder.resume(in.at, in.end, known_tags, nullptr);
    if (in.at == nullptr) break;
  }
  return decoder.blame(entry.at, entry.end);
}

// A run of map entries. Each is decoded in the spare room past the map's end, and then either stays
// there or replaces the value of the entry that has its key.
template <class Field>
PROFWIRE_DETAIL_HOT bool read_entries(Cursor& in, typename Field::Message& message,
                                      Decoder& decoder) {
  using Key = typename Field::Key;
  using Value = typename Field::Value;
  using Entry = MapEntry<Key, Value>;
  auto& map = Field::in(message);
  RawList& list = Access::raw(map);
  constexpr std::size_t tag_size = hint_size(Field::tag);
  [[maybe_unused]] const std::uint8_t* start = in.at;
  Cursor payload{};
  if (!read_payload(in, payload)) return false;
  const Run run = find_run(in, hint_for(Field::tag));
  in.at = run.end;
  if (!MapIndex<Key>::reserve_more(list, run.count, sizeof(Entry), decoder.arena))
    return decoder.fail_to_allocate(payload.end);
  if (!decoder.enter(payload.end)) return false;
  for (;; payload = next_in_run(payload.end, run.end, tag_size)) {
    Entry* const entry = make_empty<Entry>(map.end());
    if (!read_entry<typename Field::KeyEncoding, typename Field::Encoding>(payload,
                                                                           const_cast<Key&>(
                                                                               entry->key),
                                                                           entry->value,
                                                                           decoder)) {
      return false;
    }

    bool listed = true;
    if constexpr (Field::Encoding::is_closed_enum) {
      listed = is_listed(entry->value);
      if (!listed &&
          !decoder.keep_unlisted(message.unknown_fields, Field::tag, {start, payload.end}))
        return false;
      start = payload.end + (payload.end != run.end ? tag_size : 0);
    } else if constexpr (Field::Encoding::is_message) {
      // An entry with no value holds an empty message, which no one has checked.
      if (const std::uint32_t number = first_missing(entry->value, FieldsOf<Value>{})) {
        decoder.suspect_missing(number, payload.at);
      }
    }
    if (listed) {
      const std::uint32_t place = index_of(map).adopt_next();
      if (PROFWIRE_DETAIL_LIKELY(place == list.size)) {
        ++list.size;
      } else {
        copy_bytes(static_cast<void*>(&map.begin()[place].value), &entry->value, sizeof(Value));
      }
    }
    if (payload.end == run.end) break;
  }
  decoder.leave();
  return true;
}

// Reads the field if it is next, and takes a new hint. False only on failure.
template <class Field>
PROFWIRE_DETAIL_INLINE bool read_if_next(Cursor& in, std::uint32_t& hint,
                                         typename Field::Message& message, Decoder& decoder) {
  constexpr std::size_t tag_size = hint_size(Field::tag);
  if constexpr (Field::packable) {
    if (is_next<Field::packed_tag>(hint, in, decoder)) {
      in.at += tag_size;
      if (!read_packed<Field>(in, message, decoder)) return false;
      hint = peek_hint(in);
    }
    while (is_next<Field::tag>(hint, in, decoder)) {
      in.at += tag_size;
      if (!read_one<Field>(in, message, decoder)) return false;
      hint = peek_hint(in);
    }
  } else if (is_next<Field::tag>(hint, in, decoder)) {
    in.at += tag_size;
    if constexpr (Field::is_singular) {
      if (!read_one<Field>(in, message, decoder)) return false;
    } else if constexpr (Field::shape == Shape::map) {
      if (!read_entries<Field>(in, message, decoder)) return false;
    } else {
      constexpr std::uint32_t run_hint = hint_for(Field::tag);
      if (!read_run<typename Field::Encoding>(in, Field::in(message), run_hint, tag_size, decoder))
        return false;
    }
    hint = peek_hint(in);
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
PROFWIRE_DETAIL_INLINE bool read_fields(Cursor in, Message& message,
                                        FieldList<Fields...> /*fields*/, Decoder& decoder) {
  static constexpr KnownTags<Fields...> known;
  for ([[maybe_unused]] std::uint32_t hint = peek_hint(in);; hint = hint_for(decoder.resumed_tag)) {
    if (PROFWIRE_DETAIL_UNLIKELY(!(read_if_next<Fields>(in, hint, message, decoder) && ...)))
      return false;
    if (PROFWIRE_DETAIL_LIKELY(in.left() == 0)) return true;
    in.at = decoder.resume(in.at, in.end, known.tags, &message.unknown_fields);
    if (in.at == nullptr) return false;
  }
}

// Merges `payload` into *message. If it is the first of a run, the others go into the elements
// after.
template <class Message>
PROFWIRE_DETAIL_INLINE bool read_messages(Message* message, Cursor payload,
                                          const std::uint8_t* run_end, std::size_t tag_size,
                                          Decoder& decoder) {
  for (;; payload = next_in_run(payload.end, run_end, tag_size)) {
    if (!read_fields(payload, *message, FieldsOf<Message>{}, decoder))
      return decoder.blame(payload.at, payload.end);
    if (const std::uint32_t number = first_missing(*message, FieldsOf<Message>{})) {
      decoder.suspect_missing(number, payload.at);
    }
    if (payload.end == run_end) return true;
    make_empty<Message>(++message);
  }
}

// One call for a whole list keeps the call's cost off each element.
template <class Message>
PROFWIRE_DETAIL_CALLED bool decode_run(Message* message, const std::uint8_t* begin,
                                       const std::uint8_t* end, Decoder& decoder,
                                       const std::uint8_t* run_end, std::size_t tag_size) {
  return read_messages(message, {begin, end}, run_end, tag_size, decoder);
}

}  // namespace profwire::detail
