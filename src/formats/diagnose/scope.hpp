// Looks up what the schema expects of a field number, for code that reads encoded bytes with a
// descriptor. It presents a map entry as the two-field message that it is on the wire.
#pragma once

#include <cstdint>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::diagnose {

struct ExpectedField {
  const FieldDescriptor* field = nullptr;  // null if undeclared; inside an entry, the map field
  FieldType type = FieldType::none;        // `message` for a map, whose entries are messages
  bool repeats = false;

  bool is_packed_list(WireType wire_type) const {
    return repeats && wire_type == WireType::length_delimited && wire_type_for(type) != wire_type;
  }
  bool accepts(WireType wire_type) const {
    return field != nullptr && (wire_type == wire_type_for(type) || is_packed_list(wire_type));
  }
};

// What is being read: a message of type `message`, or an entry of that message's field `map` if
// that is set. Inside an unknown group both are null.
struct SchemaScope {
  const MessageDescriptor* message = nullptr;
  const FieldDescriptor* map = nullptr;

  ExpectedField expect(std::uint32_t number) const {
    if (message == nullptr) return {};
    if (map != nullptr) {
      if (number != 1 && number != 2) return {};
      return {map, number == 1 ? map->key_type : map->type, false};
    }
    const FieldDescriptor* const field = message->find(number);
    if (field == nullptr) return {};
    return {field,
            field->shape == Shape::map ? FieldType::message : field->type,
            !field->is_singular()};
  }

  // Returns the scope within a submessage or a map entry. Pre: expected.type is message.
  SchemaScope inside(const ExpectedField& expected) const {
    if (map == nullptr && expected.field->shape == Shape::map) return {message, expected.field};
    return {&expected.field->message_type(), nullptr};
  }
};

}  // namespace profwire::detail::diagnose
