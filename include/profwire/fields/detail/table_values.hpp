// Reading and writing a message's members through its table, with no C++ type at hand. It relies on
// how Optional, Box, Oneof and Repeated are laid out.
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

// Pre: a string lies at `at`. A copy would take room in the frames of recursive callers.
PROFWIRE_DETAIL_INLINE const Str& text_at(const void* at) { return *static_cast<const Str*>(at); }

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

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
