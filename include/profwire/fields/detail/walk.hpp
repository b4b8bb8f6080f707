// The walk over a decoded message's values, in the order in which they stand on the wire. It calls:
//
//   for each declared field: empty_field, or
//     begin_field
//     for each value: begin_value, then scalar or (begin_message, ..., end_message), then end_value
//     end_field
//   unknown_fields, if there are any; it returns false if their groups nest too deeply
#pragma once

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail {

enum class WalkStop : std::uint8_t { at_submessage, at_end, too_deep, by_visitor };

// How far a walk has come in one message. The caller keeps the positions in the messages above it,
// on the call stack or on the heap.
struct WalkPosition {
  const MessageDescriptor* type;
  const void* message;
  std::uint32_t depth_left;
  std::uint32_t count = 0;         // how many values the field has
  std::uint32_t visited = 0;       // how many of them the walk has reached
  std::uint32_t index = no_entry;  // where the current value is stored in its list or map
  const FieldDescriptor* field = type->fields.begin();

  // After at_submessage, walk submessage() to its end, and then call this again.
  template <class Visitor>
  PROFWIRE_DETAIL_INLINE WalkStop advance(Visitor& visitor, bool sort_maps) {
    if (visited != 0) {
      visitor.end_message();
      visitor.end_value(*field);
    }
    for (; field != type->fields.end(); ++field) {
      if (visited == 0) {
        count = static_cast<std::uint32_t>(field->count(message));
        if (count == 0) {
          visitor.empty_field(*field);
          continue;
        }
        index = no_entry;
        visitor.begin_field(*field);
      }
      while (visited != count) {
        if (visitor.should_stop()) return WalkStop::by_visitor;
        const bool is_map = field->shape == Shape::map;
        index = is_map && sort_maps ? field->next_by_key(message, index) : visited;
        ++visited;
        if (field->levels_to_value() > depth_left) return WalkStop::too_deep;
        visitor.begin_value(*field, is_map ? field->key(message, index) : AnyValue());
        if (field->type == FieldType::message) {
          visitor.begin_message();
          return WalkStop::at_submessage;
        }
        visitor.scalar(*field, field->get(message, index));
        visitor.end_value(*field);
      }
      visitor.end_field(*field);
      visited = 0;
    }
    const Bytes unknown = type->unknown_fields(message).bytes();
    const bool fits = unknown.empty() || visitor.unknown_fields(*type, unknown, depth_left);
    return fits ? WalkStop::at_end : WalkStop::too_deep;
  }

  WalkPosition submessage() const {
    const void* const value = field->get(message, index).message;
    return {&field->message_type(), value, depth_left - field->levels_to_value()};
  }
};

}  // namespace profwire::detail
