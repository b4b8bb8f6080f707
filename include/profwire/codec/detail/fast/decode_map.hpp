// Decoding the entries of a map.
#pragma once

#include <profwire/codec/detail/fast/decode_values.hpp>
#include <profwire/fields/detail/offsets.hpp>

namespace profwire::detail::fast {

// Reads a map entry, which is a message of two fields whose unknown ones are dropped. A MapEntry's
// key is const and may come last, so the key and the value are made in `storage` as two objects,
// and are used as a MapEntry only afterwards.
template <class KeyEncoding, class Encoding>
PROFWIRE_DETAIL_INLINE bool read_entry(void* storage, Cursor entry, Decoder& decoder) {
  using Key = typename KeyEncoding::Value;
  using Value = typename Encoding::Value;
  constexpr std::size_t value_offset =
      offset_in<MapEntry<Key, Value>>(&MapEntry<Key, Value>::value);
  Key& key = *make_empty<Key>(storage);
  Value& value = *make_empty<Value>(static_cast<unsigned char*>(storage) + value_offset);

  constexpr std::uint32_t key_tag = make_tag(1, KeyEncoding::wire_type);
  constexpr std::uint32_t value_tag = make_tag(2, Encoding::wire_type);
  static constexpr std::uint32_t known_tags[] = {key_tag, value_tag, 0};
  Cursor in = entry;
  for (std::uint32_t tag_bytes = peek_tag(in);; tag_bytes = decoder.resumed_tag) {
    if (is_next<key_tag>(tag_bytes, in, decoder)) {
      ++in.at;
      if (!read_value<KeyEncoding>(in, key, decoder)) break;
      tag_bytes = peek_tag(in);
    }
    if (is_next<value_tag>(tag_bytes, in, decoder)) {
      ++in.at;
      if (!read_value<Encoding>(in, value, decoder)) break;
    }
    if (PROFWIRE_DETAIL_LIKELY(in.left() == 0)) {
      // An entry with no value holds an empty message, which no one has checked.
      if constexpr (Encoding::is_message) fast::note_missing(value, entry.at, decoder);
      return true;
    }
    in.at = decoder.resume(in.at, in.end, known_tags, nullptr);
    if (in.at == nullptr) break;
  }
  return decoder.locate_error(entry.at, entry.end);
}

// For a message that holds itself, where an inlined entry would add to the frame of every level.
template <class KeyEncoding, class Encoding>
PROFWIRE_DETAIL_NOINLINE bool call_read_entry(void* storage, Cursor entry, Decoder& decoder) {
  return read_entry<KeyEncoding, Encoding>(storage, entry, decoder);
}

template <class Message, class... Fields>
constexpr bool holds_itself(FieldList<Fields...> /*fields*/) {
  return (stl::is_same_v<Message, typename Fields::Value> || ...);
}

// A block of map entries. Each is decoded in the spare room past the map's end, and then either
// stays there or replaces the value of the entry that has its key.
template <class Field>
PROFWIRE_DETAIL_INLINE bool read_entries(Cursor& in, typename Field::Message& message,
                                         Decoder& decoder) {
  using Message = typename Field::Message;
  using Encoding = typename Field::Encoding;
  using KeyEncoding = typename Field::KeyEncoding;
  using Key = typename Field::Key;
  using Value = typename Field::Value;
  using Entry = MapEntry<Key, Value>;
  auto& map = Field::in(message);
  RawList& list = Access::raw(map);
  constexpr std::size_t tag_size = short_tag_size(Field::tag);
  [[maybe_unused]] const std::uint8_t* start = in.at;
  Cursor payload{};
  if (!read_payload(in, payload)) return false;
  const RepeatedBlock block = find_block(in, tag_bytes_of(Field::tag));
  in.at = block.end;
  const bool starts_small = list.capacity == 0 && block.count <= small_map_capacity;
  if (!(PROFWIRE_DETAIL_LIKELY(starts_small)
            ? reserve_inline(list, block.count, sizeof(Entry), decoder.arena)
            : MapIndex<TypedKeys<Key>>::reserve_more(list,
                                                     block.count,
                                                     sizeof(Entry),
                                                     decoder.arena))) {
    return decoder.fail_to_allocate(payload.end);
  }
  mark_end_for_asan(list, list.size + block.count, list.size, sizeof(Entry));
  if (!decoder.enter(payload.end)) return false;
  for (;; payload = next_in_block(payload.end, block.end, tag_size)) {
    Entry* const entry = map.end();
    detail::index_of(map).unpoison_next();
    if constexpr (holds_itself<Message>(FieldsOf<Message>{})) {
      if (!call_read_entry<KeyEncoding, Encoding>(entry, payload, decoder)) return false;
    } else {
      if (!read_entry<KeyEncoding, Encoding>(entry, payload, decoder)) return false;
    }

    bool known = true;
    if constexpr (Encoding::is_closed_enum) {
      known = detail::is_known_enum_value(entry->value);
      if (!known &&
          !keep_unknown_enum(message.unknown_fields, Field::tag, {start, payload.end}, decoder)) {
        decoder.leave();  // locate_error reads this message again, at its own depth
        return false;
      }
      start = payload.end + (payload.end != block.end ? tag_size : 0);
    }
    if (known) {
      const std::uint32_t place = detail::index_of(map).adopt_next();
      if (PROFWIRE_DETAIL_LIKELY(place == list.size)) {
        ++list.size;
      } else {
        copy_bytes(static_cast<void*>(&map.begin()[place].value), &entry->value, sizeof(Value));
        detail::index_of(map).poison_next();
      }
    } else {
      detail::index_of(map).poison_next();
    }
    if (payload.end == block.end) break;
  }
  decoder.leave();
  return true;
}

}  // namespace profwire::detail::fast
