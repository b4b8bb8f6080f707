// A message's declaration as run-time data, so that the cold paths (text, JSON, explaining errors,
// mutation) are compiled once for all messages. descriptor_of.hpp derives it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <profwire/fields/detail/slot.hpp>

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

// A singular field is seen as a list of one value or none. `member` is
// FieldDescriptor::member(...).
struct FieldAccess {
  std::size_t (*size)(const void* member);
  // Pre, wherever there is an index: index < size.
  AnyValue (*get)(const void* member, std::size_t index);
  // Sets a singular field, appends to a list, or finds or adds `key` in a map. A submessage is not
  // taken from `value`: it is found or made empty, and returned in value.message. Of strings, only
  // a new key is copied. False when the arena is full.
  bool (*put)(void* member, Arena& arena, const AnyValue& key, AnyValue& value);
  // Not for submessages.
  void (*replace)(void* member, std::size_t index, const AnyValue& value);
  void (*erase)(void* member, std::size_t index);

  // For maps only. next_by_key walks in key order, from no_entry until it returns no_entry.
  AnyValue (*key)(const void* member, std::size_t index);
  std::uint32_t (*find)(const void* member, const AnyValue& key);
  std::uint32_t (*next_by_key)(const void* member, std::uint32_t index);
};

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
  std::string_view full_name;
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

struct FieldDescriptor {
  std::string_view name;
  std::uint32_t number;
  Shape shape;
  FieldType type;      // of a map's values
  FieldType key_type;  // none unless it is a map
  bool required;
  bool packed;
  void* (*locate)(void* message);  // the fields of one oneof share a member
  const FieldAccess* access;
  const MessageDescriptor& (*message_type)();  // null unless type is message
  const EnumDescriptor* enum_type;             // null unless type is enumeration

  bool is_singular() const { return shape != Shape::repeated && shape != Shape::map; }
  // Between a message and a value of this field. A map's entry is a level, as on the wire.
  std::uint32_t levels_to_value() const {
    return (shape == Shape::map ? 1U : 0U) + (type == FieldType::message ? 1U : 0U);
  }
  void* member(void* message) const { return locate(message); }
  const void* member(const void* message) const { return locate(const_cast<void*>(message)); }
};

struct MessageDescriptor {
  std::string_view full_name;
  Span<FieldDescriptor> fields;  // by ascending number
  Syntax syntax;                 // proto3 strings must be UTF-8
  std::size_t size;              // that many zero bytes are an empty message
  void* (*locate_unknown)(void* message);
  // Arena::allocate as the caller's code has it. That may poison the arena under ASan, which the
  // compiled library, built without, would not undo.
  void* (*allocate)(Arena& arena, std::size_t size);

  UnknownFields& unknown_fields(void* message) const {
    return *static_cast<UnknownFields*>(locate_unknown(message));
  }
  const UnknownFields& unknown_fields(const void* message) const {
    return unknown_fields(const_cast<void*>(message));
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
    void* const message = allocate(arena, size);
    if (message != nullptr) zero_bytes(message, size);
    return message;
  }
};

}  // namespace profwire::detail
