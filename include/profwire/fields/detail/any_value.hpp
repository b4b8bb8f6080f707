// A field's values one at a time, in a form that serves every type. A singular field is seen as a
// list of one value or none.
#pragma once

#include <profwire/fields/detail/table_map.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// One value of any field.
struct AnyValue {
  // Signed integers and enums widened to 64 bits (not zigzagged), a bool as 0 or 1, and a float or
  // double as its own bit pattern.
  std::uint64_t bits = 0;
  Str text;
  // Writable only if the message that it was read from is.
  void* message = nullptr;
};

// Reads the value of `field` that lies at `at`. Neither this nor store_any() takes a map field.
inline AnyValue load_any(const TableField& field, void* at) {
  AnyValue value;
  if (field.holds_messages()) {
    value.message = at;
  } else if (field.holds_numbers()) {
    value.bits = load_number(field.encoding, at);
  } else {
    value.text = load_as<Str>(at);
  }
  return value;
}

// Writes a number or a string at `at`. For a submessage it does nothing.
inline void store_any(const TableField& field, void* at, const AnyValue& value) {
  if (field.holds_numbers()) {
    store_number(at, field.value_size, value.bits);
  } else if (!field.holds_messages()) {
    store_text(at, value.text);
  }
}

// Sets a singular field, or appends to a list. A submessage is not taken from `value`: it is found
// or made empty, and returned in value.message. A string is not copied. False when the arena is
// full.
inline bool put_value(void* message, const TableField& field, Arena& arena, const AnyValue& /*key*/,
                      AnyValue& value) {
  void* const at = prepare_value(message, field, arena);
  if (at == nullptr) return false;
  store_any(field, at, value);
  if (field.holds_messages()) value.message = at;
  return true;
}

// The same under `key` in a map. A new key's text is copied.
inline bool put_entry(void* message, const TableField& field, Arena& arena, const AnyValue& key,
                      AnyValue& value) {
  alignas(Str) alignas(std::uint64_t) unsigned char stored_key[sizeof(RawOneof::bytes)];
  store_any(key_field_of(field), stored_key, key);
  void* const entry = TableMap(message, field).ensure(stored_key, arena);
  return entry != nullptr && put_value(entry, value_field_of(field), arena, key, value);
}

inline void rebuild_index(void* message, const TableField& map) {
  TableMap(message, map).index().rebuild();
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
