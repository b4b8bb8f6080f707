// Inserting a block of decoded entries into a map. The decoder first writes them all to the spare
// room past the map's end, at the positions from list.size up to `end`, without looking at their
// keys.
#pragma once

#include <profwire/values/detail/map_index.hpp>

namespace profwire::detail::fast {

// The general case. An entry whose key is taken replaces the earlier one, as in libprotobuf, and
// the entries after it move up to close the gap.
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

}  // namespace profwire::detail::fast
