// Reading and writing a message's members through its table, with no C++ type at hand. It relies on
// how Optional, Box, Oneof, Repeated and Map are laid out.
#pragma once

#include <profwire/fields/detail/table.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// The address of the field's member. The caller may write there only if the message is not const.
PROFWIRE_DETAIL_INLINE unsigned char* member_of(const void* message, const TableField& field) {
  return static_cast<unsigned char*>(const_cast<void*>(message)) + field.offset;
}

// Pre: the field is a list or a map.
PROFWIRE_DETAIL_INLINE RawList& list_of(const void* message, const TableField& field) {
  return *static_cast<RawList*>(static_cast<void*>(member_of(message, field)));
}

// The value of a oneof lies at its start.
static_assert(offsetof(RawOneof, bytes) == 0);
PROFWIRE_DETAIL_INLINE std::uint32_t& case_number_in(void* oneof) {
  return static_cast<RawOneof*>(oneof)->number;
}

// A signed integer or an enum is widened with its sign, and a float or a double gives its bits.
PROFWIRE_DETAIL_HOT std::uint64_t load_number(FieldType type, const void* at) {
  const std::uint32_t size = type_traits.size(type);
  if (size == 8) return load_as<std::uint64_t>(at);
  if (size != 4) return load_as<bool>(at) ? 1 : 0;
  if (type_traits.is_signed(type)) return static_cast<std::uint64_t>(load_as<std::int32_t>(at));
  return load_as<std::uint32_t>(at);
}

PROFWIRE_DETAIL_NOINLINE void store_number(void* at, std::uint32_t size, std::uint64_t bits) {
  if (size == 8) {
    store_as(at, bits);
  } else if (size == 4) {
    store_as(at, static_cast<std::uint32_t>(bits));
  } else {
    store_as(at, bits != 0);
  }
}

// An Optional number has its flag right after its value.
static_assert(offsetof(OptionalStorage<std::int64_t>, is_set) == sizeof(std::int64_t));
PROFWIRE_DETAIL_INLINE void mark_number_set(unsigned char* optional, std::uint32_t value_size) {
  store_as(optional + value_size, true);
}

// A shortcut for most fields of a profile (see FieldWord::is_simple_number). If the field is a
// simple number and `tag` has its wire type, this stores `bits` with no need to unpack `word`, the
// field's word in the table. Otherwise it does nothing and returns false.
PROFWIRE_DETAIL_INLINE bool store_simple_number(void* message, std::uint32_t word,
                                                std::uint32_t tag, const std::uint64_t& bits) {
  const auto type = static_cast<FieldType>(FieldWord::encoding.extract(word));
  if (FieldWord::is_simple_number.extract(word) == 0 ||
      wire_type_of(tag) != type_traits.wire_type(type)) {
    return false;
  }
  unsigned char* const member =
      static_cast<unsigned char*>(message) + FieldWord::offset.extract(word);
  const std::uint32_t size = type_traits.size(type);
  store_number(member, size, bits);
  if (static_cast<Shape>(FieldWord::shape.extract(word)) == Shape::optional) {
    mark_number_set(member, size);
  }
  return true;
}

// Stores a string with a pointer that is never null, since a null one marks an Optional<Str> as
// unset.
PROFWIRE_DETAIL_INLINE void store_text(void* at, Str text) {
  store_as(at, make_str(text.data(), text.size()));
}

// What to_wire() and from_wire() do beyond load_number() and store_number().
PROFWIRE_DETAIL_INLINE std::uint64_t number_to_wire(FieldType type, std::uint64_t bits) {
  return is_zigzag(type) ? zigzag_encode64(static_cast<std::int64_t>(bits)) : bits;
}
PROFWIRE_DETAIL_INLINE std::uint64_t number_from_wire(FieldType type, std::uint64_t bits) {
  if (type == FieldType::sint32) bits = static_cast<std::uint32_t>(bits);
  return is_zigzag(type) ? static_cast<std::uint64_t>(zigzag_decode64(bits)) : bits;
}

// The values that a field has, which lie TableField::value_size apart. A singular field has one or
// none.
struct Values {
  unsigned char* first;
  std::uint32_t count;

  PROFWIRE_DETAIL_INLINE unsigned char* at(const TableField& field, std::size_t index) const {
    return first + index * field.value_size;
  }
};

// Pre: the field is singular.
PROFWIRE_DETAIL_INLINE bool is_set(const void* message, const TableField& field) {
  unsigned char* const member = member_of(message, field);
  if (field.shape == Shape::implicit_presence) {
    if (!field.holds_numbers()) return !load_as<Str>(member).empty();
    return load_number(field.encoding, member) != 0;
  }
  if (field.shape == Shape::in_map_entry) return true;
  if (field.shape == Shape::oneof) return case_number_in(member) == field.number;
  if (field.holds_numbers()) return member[field.value_size] != 0;
  return load_as<const void*>(member) != nullptr;  // a Box's pointer, or a Str's
}

// Values::first and Values::count, for those who need only one of them.
PROFWIRE_DETAIL_INLINE unsigned char* first_value(const void* message, const TableField& field) {
  unsigned char* const member = member_of(message, field);
  // A list's member starts with a pointer, as does that of a submessage.
  const bool points_to_it =
      !field.is_singular() || (field.holds_messages() && !field.is_bare_value());
  return points_to_it ? load_as<unsigned char*>(member) : member;
}
PROFWIRE_DETAIL_INLINE std::uint32_t value_count(const void* message, const TableField& field) {
  if (!field.is_singular()) return list_of(message, field).size;
  return is_set(message, field) ? 1 : 0;
}

PROFWIRE_DETAIL_NOINLINE Values values_of(const void* message, const TableField& field) {
  const std::uint32_t count = value_count(message, field);
  return {first_value(message, field), count};
}

// Returns where the field's next value goes, like libprotobuf's mutable_x() and add_x(). A singular
// field is marked as set, and a list gets one more, empty, element. For a number or a string, the
// caller then stores the value. A singular submessage keeps what it held. A list first gets room
// for `room` more elements. Null when the arena is full. Pre: the field is not a map.
inline void* prepare_value(void* message, const TableField& field, Arena& arena,
                           std::size_t room = 1) {
  unsigned char* const member = member_of(message, field);
  void* value = member;
  if (field.shape == Shape::repeated) {
    RawList& list = list_of(message, field);
    if (!reserve_more<copy_with_loop>(list, room, field.value_size, arena)) return nullptr;
    value = static_cast<unsigned char*>(list.data) + std::size_t{list.size++} * field.value_size;
    zero_with_loop(value, field.value_size);
  } else if (!field.is_bare_value()) {
    const bool is_oneof = field.shape == Shape::oneof;
    if (field.holds_messages()) {
      value = load_as<void*>(member);
      if (is_oneof ? case_number_in(member) != field.number : value == nullptr) {
        value = arena.allocate(field.value_size);
        if (value == nullptr) return nullptr;
        zero_with_loop(value, field.value_size);
        store_as(member, value);
      }
    }
    if (is_oneof) {
      case_number_in(member) = field.number;
    } else if (field.holds_numbers()) {
      mark_number_set(member, field.value_size);
    }
  }
  return value;
}

// Pre: the field is singular and set.
inline void unset_value(void* message, const TableField& field) {
  unsigned char* const member = member_of(message, field);
  if (field.shape == Shape::oneof) {
    case_number_in(member) = 0;
  } else if (field.shape == Shape::box) {
    store_as<void*>(member, nullptr);
  } else {
    const bool has_flag = field.shape == Shape::optional && field.holds_numbers();
    zero_bytes(member, field.value_size + (has_flag ? 1 : 0));
  }
}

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
    if (type == FieldType::string) return compare_text(load_as<Str>(a), load_as<Str>(b));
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
