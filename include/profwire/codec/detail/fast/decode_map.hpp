// Decoding the entries of a map.
#pragma once

#include <profwire/codec/detail/fast/decode_values.hpp>

namespace profwire::detail::fast {

// Inserts the entries that lie in the spare room past the map's end, from list.size up to `end`. An
// entry whose key is taken replaces the earlier one, as in libprotobuf, and the entries after it
// move up to close the gap.
template <class Key>
PROFWIRE_DETAIL_NOINLINE void insert_each(RawList& list, std::size_t entry_size,
                                          std::uint32_t end) {
  const MapIndex<TypedKeys<Key>> index(list, entry_size);
  const auto copy_entry = [&](std::uint32_t to, std::uint32_t from) {
    auto* const entries = static_cast<unsigned char*>(list.data);
    if (to != from) copy_bytes(entries + to * entry_size, entries + from * entry_size, entry_size);
  };
  for (std::uint32_t next = list.size; next != end; ++next) {
    copy_entry(list.size, next);
    const std::uint32_t position = index.insert_next();
    copy_entry(position, list.size);
    if (position == list.size) ++list.size;
  }
}

// The same, with shortcuts for the usual maps.
template <class Key>
PROFWIRE_DETAIL_INLINE void insert_entries(RawList& list, std::size_t entry_size,
                                           std::uint32_t end) {
  if (list.capacity == 1) {  // one entry can be no duplicate, and needs no index
    list.size = end;
    return;
  }
  if constexpr (!stl::is_same_v<Key, Str>) {
    if (list.size == 0 && list.capacity > small_map_capacity &&
        MapIndex<TypedKeys<Key>>(list, entry_size).template index_if_dense<Key>(end)) {
      list.size = end;
      return;
    }
  }
  insert_each<Key>(list, entry_size, end);
}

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
  for (std::uint32_t tag_bytes = peek_tag(in);; tag_bytes = decoder.known_tag) {
    if (is_next<key_tag>(tag_bytes, in, decoder)) {
      ++in.at;
      if (!read_value<KeyEncoding>(in, key, decoder)) break;
      tag_bytes = peek_tag(in);
    }
    if (is_next<value_tag>(tag_bytes, in, decoder)) {
      ++in.at;
      if (!read_value<Encoding>(in, value, decoder)) break;
    }
    if (PROFWIRE_DETAIL_LIKELY(in.at == in.end)) {
      // An entry that had no value holds an empty message, whose required fields are not checked
      // yet.
      if constexpr (Encoding::is_message) fast::note_missing(value, entry.at, decoder);
      return true;
    }
    in.at = decoder.skip_to_known_field(in.at, in.end, known_tags, nullptr);
    if (in.at == nullptr) break;
  }
  decoder.locate_error(entry.at, entry.end);
  return false;
}

// Reads a whole block of entries and returns its end; null on failure. They go into the room past
// the map's end, and their keys are looked at afterwards, all at once. `unknown` takes the entries
// whose value a closed enum does not list.
template <std::uint32_t Tag, class KeyEncoding, class Encoding, class Key, class Value>
PROFWIRE_DETAIL_NOINLINE const std::uint8_t* read_entry_block(
    Cursor in, Map<Key, Value>& map, [[maybe_unused]] UnknownFields& unknown, Decoder& decoder) {
  using Entry = MapEntry<Key, Value>;
  using Index = MapIndex<TypedKeys<Key>>;
  constexpr std::size_t tag_size = short_tag_size(Tag);
  RawList& list = Access::raw(map);
  [[maybe_unused]] const std::uint8_t* start = in.at;
  Cursor payload{};
  if (!read_payload(in, payload)) return nullptr;
  const RepeatedBlock block = find_block<tag_size>(in, tag_bytes_of(Tag));
  const bool starts_small = list.capacity == 0 && block.count <= small_map_capacity;
  if (!(PROFWIRE_DETAIL_LIKELY(starts_small)
            ? reserve_inline(list, block.count, sizeof(Entry), decoder.arena)
            : Index::reserve_more(list, block.count, sizeof(Entry), decoder.arena))) {
    decoder.fail_to_allocate(payload.end);
    return nullptr;
  }
  const std::size_t most = list.size + block.count;
  if (!starts_small) mark_end_for_asan(list, list.size, most, sizeof(Entry));
  if (!decoder.enter(payload.end)) return nullptr;
  Entry* next = map.end();
  for (;; payload = next_in_block<tag_size>(payload.end, block.end)) {
    prefetch_lines(next, prefetch_distance);
    if (!read_entry<KeyEncoding, Encoding>(next, payload, decoder)) return nullptr;
    if constexpr (Encoding::is_closed_enum) {
      if (detail::is_known_enum_value(next->value)) {
        ++next;
      } else if (!keep_unknown_enum(unknown, Tag, {start, payload.end}, decoder)) {
        decoder.leave();  // locate_error reads the map's message again, at its own depth
        return nullptr;
      }
      start = payload.end + (payload.end != block.end ? tag_size : 0);
    } else {
      ++next;
    }
    if (payload.end == block.end) break;
  }
  decoder.leave();
  insert_entries<Key>(list, sizeof(Entry), static_cast<std::uint32_t>(next - map.begin()));
  mark_end_for_asan(list, most, list.size, sizeof(Entry));
  return block.end;
}

}  // namespace profwire::detail::fast
