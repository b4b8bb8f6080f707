// Decoding the entries of a map.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <profwire/codec/detail/fast/decode_values.hpp>
#include <profwire/codec/required.hpp>

namespace profwire::detail {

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

// For a message that holds itself, where an inlined entry would add to the frame of every level.
template <class KeyEncoding, class Encoding>
PROFWIRE_DETAIL_NOINLINE bool call_read_entry(Cursor entry, typename KeyEncoding::Value& key,
                                              typename Encoding::Value& value, Decoder& decoder) {
  return read_entry<KeyEncoding, Encoding>(entry, key, value, decoder);
}

template <class Message, class... Fields>
constexpr bool holds_itself(FieldList<Fields...> /*fields*/) {
  return (std::is_same_v<Message, typename Fields::Value> || ...);
}

// A run of map entries. Each is decoded in the spare room past the map's end, and then either stays
// there or replaces the value of the entry that has its key.
template <class Field>
PROFWIRE_DETAIL_HOT bool read_entries(Cursor& in, typename Field::Message& message,
                                      Decoder& decoder) {
  using Message = typename Field::Message;
  using Encoding = typename Field::Encoding;
  using KeyEncoding = typename Field::KeyEncoding;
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
  if (!MapIndex<Key>::reserve_more(list, run.count, sizeof(Entry), decoder.arena)) {
    return decoder.fail_to_allocate(payload.end);
  }
  if (!decoder.enter(payload.end)) return false;
  for (;; payload = next_in_run(payload.end, run.end, tag_size)) {
    Entry* const entry = make_empty<Entry>(map.end());
    Key& key = const_cast<Key&>(entry->key);
    if constexpr (favor_speed && holds_itself<Message>(FieldsOf<Message>{})) {
      if (!call_read_entry<KeyEncoding, Encoding>(payload, key, entry->value, decoder)) {
        return false;
      }
    } else {
      if (!read_entry<KeyEncoding, Encoding>(payload, key, entry->value, decoder)) return false;
    }

    bool listed = true;
    if constexpr (Encoding::is_closed_enum) {
      listed = detail::is_known_enum_value(entry->value);
      if (!listed &&
          !decoder.keep_unlisted(message.unknown_fields, Field::tag, {start, payload.end})) {
        return false;
      }
      start = payload.end + (payload.end != run.end ? tag_size : 0);
    } else if constexpr (Encoding::is_message) {
      // An entry with no value holds an empty message, which no one has checked.
      if (const std::uint32_t number = first_missing(entry->value, FieldsOf<Value>{})) {
        decoder.suspect_missing(number, payload.at);
      }
    }
    if (listed) {
      const std::uint32_t place = detail::index_of(map).adopt_next();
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

}  // namespace profwire::detail
