// What the schema expects of the fields at one level of an encoded message.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::diagnose {

struct ExpectedField {
  const FieldDescriptor* field = nullptr;  // null if undeclared; in a map entry, the map
  FieldType type = FieldType::none;        // a map's entry is a message
  bool repeats = false;
  std::size_t position = 0;  // among the fields of its scope

  bool is_packed_list(WireType wire_type) const {
    return repeats && wire_type == WireType::length_delimited && wire_type_for(type) != wire_type;
  }
  bool accepts(WireType wire_type) const {
    return field != nullptr && (wire_type == wire_type_for(type) || is_packed_list(wire_type));
  }
};

// A message, an entry of one of its maps, or (with no message) an unknown group.
struct SchemaScope {
  const MessageDescriptor* message = nullptr;
  const FieldDescriptor* map = nullptr;

  ExpectedField expect(std::uint32_t number) const {
    if (message == nullptr) return {};
    if (map != nullptr) {
      if (number != 1 && number != 2) return {};
      return {map, number == 1 ? map->key_type : map->type, false, number};
    }
    const FieldDescriptor* const field = message->find(number);
    if (field == nullptr) return {};
    return {field,
            field->shape == Shape::map ? FieldType::message : field->type,
            !field->is_singular(),
            static_cast<std::size_t>(field - message->fields.begin())};
  }

  // Pre: expected.type is message.
  SchemaScope inside(const ExpectedField& expected) const {
    if (map == nullptr && expected.field->shape == Shape::map) return {message, expected.field};
    return {&expected.field->message_type(), nullptr};
  }
};

}  // namespace profwire::detail::diagnose
