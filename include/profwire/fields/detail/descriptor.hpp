// A message's table with the names added, so that the cold paths (text, JSON, explaining errors,
// mutation) are compiled once for all messages. descriptor_of.hpp derives it.
#pragma once

#include <profwire/fields/detail/table_values.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// One value of any field. A singular field is seen as a list of one value or none.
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

template <class T>
struct Span {
  const T* first;
  std::size_t count;

  constexpr const T* begin() const { return first; }
  constexpr const T* end() const { return first + count; }
  constexpr std::size_t size() const { return count; }
  constexpr const T& operator[](std::size_t index) const { return first[index]; }
};

struct EnumDescriptor {
  stl::string_view full_name;
  Span<EnumValue> values;  // as declared
  bool closed;

  // The first declared with this number, or null.
  const EnumValue* find(std::int32_t number) const {
    for (const EnumValue& value : values) {
      if (value.number == number) return &value;
    }
    return nullptr;
  }
};

struct MessageDescriptor;

// One field, as in libprotobuf's FieldDescriptor and Reflection together. In every function,
// `message` is the message that has the field, and `index` is less than count(message).
struct FieldDescriptor : TableField {
  stl::string_view name;
  FieldType type;      // of a map's values
  FieldType key_type;  // none unless it is a map
  // For message_type(). A declared type is named by a function, so that constants can be recursive.
  const MessageDescriptor& (*declared_type)() = nullptr;
  const MessageDescriptor* loaded_type = nullptr;
  const EnumDescriptor* enum_type = nullptr;  // null unless type is enumeration
  const void* declared_default = nullptr;     // the default in an Optional or a Case, or null
  // put_value or put_entry. It is a pointer for the reason given at MessageDescriptor::allocate.
  decltype(&put_value) put_function = nullptr;
  // Call this after moving a map's entries. It is null unless the field is a map, so that a schema
  // with no maps compiles no code for them.
  decltype(&rebuild_index) rebuild_map_index = nullptr;
  stl::string_view json_name = {};  // as a descriptor set gives it; empty means lowerCamelCase
  bool shares_json_name = false;    // with another field, as proto2 allows

  // Pre: type is message.
  const MessageDescriptor& message_type() const {
    return loaded_type != nullptr ? *loaded_type : declared_type();
  }

  // Whether its strings must be UTF-8. In a map that is the same for keys and values.
  bool checks_utf8() const {
    if (shape != Shape::map) return type == FieldType::string && checked;
    return key_field_of(*this).checked ||
           (type == FieldType::string && value_field_of(*this).checked);
  }

  // How many levels of nesting lie between a message and a value of this field. A map's entry is a
  // level, as on the wire.
  std::uint32_t levels_to_value() const {
    return (shape == Shape::map ? 1U : 0U) + (type == FieldType::message ? 1U : 0U);
  }

  std::size_t count(const void* message) const { return value_count(message, *this); }

  AnyValue get(const void* message, std::size_t index) const {
    unsigned char* const element = element_at(message, index);
    if (shape != Shape::map) return load_any(*this, element);
    const TableField value = value_field_of(*this);
    return load_any(value, member_of(element, value));
  }

  bool put(void* message, Arena& arena, const AnyValue& key, AnyValue& value) const {
    return put_function(message, *this, arena, key, value);
  }

  // Overwrites a number or a string. Pre: the field's values are not messages.
  void replace(void* message, std::size_t index, const AnyValue& given) const {
    unsigned char* const element = element_at(message, index);
    if (shape != Shape::map) return store_any(*this, element, given);
    const TableField value = value_field_of(*this);
    store_any(value, member_of(element, value), given);
  }

  // These two are for maps. next_by_key walks in key order, from no_entry until it gives no_entry.
  AnyValue key(const void* message, std::size_t index) const {
    return load_any(key_field_of(*this), element_at(message, index));
  }
  std::uint32_t next_by_key(const void* message, std::uint32_t index) const {
    return neighbor_by_key(message, *this, index, true);
  }

 private:
  unsigned char* element_at(const void* message, std::size_t index) const {
    return first_value(message, *this) + index * value_size;
  }
};

struct MessageDescriptor {
  MessageTable table;
  stl::string_view full_name;
  Span<FieldDescriptor> fields;  // by ascending number
  Syntax syntax;                 // for an edition, proto3 if its file has implicit presence
  // Arena::allocate, as compiled in the user's file. If that file has ASan, an arena on the user's
  // memory is poisoned, and the copy of allocate() in profwire-formats, built without ASan, would
  // not unpoison what it hands out.
  void* (*allocate)(Arena& arena, std::size_t size);
  bool is_loaded = false;  // from a descriptor set, and not declared in C++

  // The size of the struct. That many zero bytes are an empty message.
  std::size_t size() const { return table.size(); }

  UnknownFields& unknown_fields(void* message) const { return table.unknown_fields(message); }
  const UnknownFields& unknown_fields(const void* message) const {
    return table.unknown_fields(message);
  }

  // Null when there is no such field.
  const FieldDescriptor* find(std::uint32_t number) const {
    for (const FieldDescriptor& field : fields) {
      if (field.number == number) return &field;
    }
    return nullptr;
  }

  // An empty message, or null when the arena is full.
  void* create(Arena& arena) const {
    void* const message = allocate(arena, size());
    if (message != nullptr) zero_bytes(message, size());
    return message;
  }
};

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
