// A Map through its table, with no C++ type at hand.
#pragma once

#include <profwire/fields/detail/table_values.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// As std::string_view::compare, which would link memcmp.
inline int compare_text(const Str& a, const Str& b) {
  for (std::size_t i = 0;; ++i) {
    if (i == a.size()) return i == b.size() ? 0 : -1;
    if (i == b.size()) return 1;
    if (const int difference = bytes_of(a)[i] - bytes_of(b)[i]) return difference;
  }
}

// Orders keys as TypedKeys does, with one MapIndex for all their types.
struct TableKeys {
  static constexpr CopyFunction copy = copy_with_loop;
  FieldType type;

  PROFWIRE_DETAIL_INLINE bool same(const void* a, const void* b) const {
    return compare(type, a, b) == 0;
  }
  PROFWIRE_DETAIL_INLINE bool less(const void* a, const void* b) const {
    return compare(type, a, b) < 0;
  }

  PROFWIRE_DETAIL_NOINLINE static int compare(FieldType type, const void* a, const void* b) {
    if (type == FieldType::string) return compare_text(text_at(a), text_at(b));
    const std::uint64_t first = load_number(type, a);
    const std::uint64_t second = load_number(type, b);
    if (first == second) return 0;
    const bool is_less = type_traits.is_signed(type)
                             ? static_cast<std::int64_t>(first) < static_cast<std::int64_t>(second)
                             : first < second;
    return is_less ? -1 : 1;
  }
};

// An entry's key lies at its start.
PROFWIRE_DETAIL_INLINE TableField key_field_of(const TableField& map) {
  return submessage_table(map).field(0);
}
PROFWIRE_DETAIL_INLINE TableField value_field_of(const TableField& map) {
  return submessage_table(map).field(1);
}

class TableMap {
 public:
  // Pre: the field is a map.
  PROFWIRE_DETAIL_INLINE TableMap(const void* message, const TableField& field)
      : list_(list_of(message, field)),
        entry_size_(field.value_size),
        keys_{submessage_table(field).map_key_type()} {}

  PROFWIRE_DETAIL_INLINE MapIndex<TableKeys> index() const { return {list_, entry_size_, keys_}; }

  PROFWIRE_DETAIL_INLINE unsigned char* entry(std::size_t position) const {
    return static_cast<unsigned char*>(list_.data) + position * entry_size_;
  }

  PROFWIRE_DETAIL_INLINE bool reserve_more(std::size_t more, Arena& arena) const {
    return MapIndex<TableKeys>::reserve_more(list_, more, entry_size_, arena, keys_);
  }

  // The one just past the map's end.
  PROFWIRE_DETAIL_INLINE unsigned char* next_entry() const { return entry(list_.size); }

  // Clears that entry, for the caller to fill before insert_entry(). Pre: there is room for it.
  PROFWIRE_DETAIL_INLINE unsigned char* start_entry() const {
    unsigned char* const next = next_entry();
    index().unpoison_next();
    zero_with_loop(next, entry_size_);
    return next;
  }

  // Makes that entry the map's last, or puts it in place of the one with its key.
  PROFWIRE_DETAIL_INLINE void insert_entry() const {
    const std::uint32_t position = index().insert_next();
    if (position == list_.size) {
      ++list_.size;
    } else {
      copy_with_loop(entry(position), next_entry(), entry_size_);
      index().poison_next();
    }
  }

  // As Map::ensure, but gives the whole entry. `key` is the address of one.
  unsigned char* ensure(const void* key, Arena& arena) const {
    const std::uint32_t position = index().find(key);
    if (position != no_entry) return entry(position);
    Str text;
    if (keys_.type == FieldType::string) {
      const Result<Str> copy = arena.copy(load_as<Str>(key));
      if (!copy.ok()) return nullptr;
      text = *copy;
      key = &text;
    }
    if (!reserve_more(1, arena)) return nullptr;
    unsigned char* const added = start_entry();
    copy_with_loop(added, key, type_traits.size(keys_.type));
    insert_entry();
    return added;
  }

 private:
  RawList& list_;
  std::size_t entry_size_;
  TableKeys keys_;
};

// MapIndex::neighbor, out of line so that the index takes no room in a recursive caller's frame.
PROFWIRE_DETAIL_NOINLINE std::uint32_t neighbor_by_key(const void* message, const TableField& field,
                                                       std::uint32_t from, bool above) {
  return TableMap(message, field).index().neighbor(from, above);
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
