// Visits every value of a decoded message through its descriptor, in the order in which they stand
// on the wire. The walk keeps its stack on the heap, so no depth can overflow the call stack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>

#include "formats/common/field_path.hpp"

namespace profwire::detail {

// The calls that a walk makes. A visitor derives from this struct and redeclares those that it
// needs; they are not virtual. For each message the order is:
//
//   for each declared field that has no value: empty_field
//   or, if it has values:
//     begin_field
//     for each value: begin_value, then scalar or (begin_message, ..., end_message), then end_value
//     end_field
//   unknown_fields, if there are any
//
// The root message gets no begin_message or end_message.
struct MessageVisitor {
  // The walk asks between values, and ends successfully if this returns true.
  static bool should_stop() { return false; }

  void empty_field(const FieldDescriptor& /*field*/) {}
  void begin_field(const FieldDescriptor& /*field*/) {}
  void end_field(const FieldDescriptor& /*field*/) {}
  // `key` is meaningful only for a map.
  void begin_value(const FieldDescriptor& /*field*/, const AnyValue& /*key*/) {}
  void end_value(const FieldDescriptor& /*field*/) {}
  void scalar(const FieldDescriptor& /*field*/, const AnyValue& /*value*/) {}
  void begin_message() {}
  void end_message() {}
  // Returns false if groups in `fields` nest deeper than `depth_left`, which fails the walk.
  static bool unknown_fields(const MessageDescriptor& /*type*/, Bytes /*fields*/,
                             std::uint32_t /*depth_left*/) {
    return true;
  }
};

class MessageWalker {
 public:
  MessageWalker(const MessageDescriptor& type, const void* message, std::uint32_t max_depth)
      : at_(type, message, max_depth), max_depth_(max_depth) {}

  // Walks the message, once. With `sort_maps`, a map's entries come in key order. The only failure
  // is too_deep; path() then names the value that is too deep.
  template <class Visitor>
  Status walk(Visitor& visitor, bool sort_maps = false) {
    while (!visitor.should_stop()) {
      if (at_.visited == at_.count) {
        if (at_.count != 0) visitor.end_field(*at_.field);
        if (!next_field(visitor)) {
          const Bytes unknown = at_.type->unknown_fields(at_.message).bytes();
          if (!unknown.empty() && !visitor.unknown_fields(*at_.type, unknown, at_.depth_left)) {
            return Status(StatusCode::too_deep);
          }
          if (ancestors_.empty()) break;
          at_ = ancestors_.back();
          ancestors_.pop_back();
          visitor.end_message();
          visitor.end_value(*at_.field);
          continue;
        }
        visitor.begin_field(*at_.field);
      }

      const FieldDescriptor& field = *at_.field;
      const bool is_map = field.shape == Shape::map;
      at_.index = is_map && sort_maps ? field.next_by_key(at_.message, at_.index) : at_.visited;
      ++at_.visited;
      const std::uint32_t levels = field.levels_to_value();
      if (levels > at_.depth_left) return Status(StatusCode::too_deep, 0, field.number);
      visitor.begin_value(field, is_map ? field.key(at_.message, at_.index) : AnyValue());
      const AnyValue value = field.get(at_.message, at_.index);
      if (field.type == FieldType::message) {
        visitor.begin_message();
        ancestors_.push_back(at_);
        at_ = Position(field.message_type(), value.message, at_.depth_left - levels);
      } else {
        visitor.scalar(field, value);
        visitor.end_value(field);
      }
    }
    return {};
  }

  // The type of the message whose fields are being visited, and its depth. The root's depth is 0.
  const MessageDescriptor& type() const { return *at_.type; }
  std::uint32_t depth() const { return max_depth_ - at_.depth_left; }

  // The path of the current value. If the walk is at no value, this is the path of the current
  // field, or during unknown_fields that of the message.
  PathBuilder path() const {
    PathBuilder steps;
    for (const Position& ancestor : ancestors_) ancestor.add_step(steps);
    if (at_.field != at_.type->fields.end()) at_.add_step(steps);
    return steps;
  }

 private:
  // How far the walk has come in one message.
  struct Position {
    Position(const MessageDescriptor& the_type, const void* the_message, std::uint32_t levels)
        : type(&the_type),
          message(the_message),
          field(the_type.fields.begin()),
          depth_left(levels) {}

    void add_step(PathBuilder& steps) const {
      if (visited == 0 || field->is_singular()) {
        steps.push(field->name);
      } else if (field->shape == Shape::map) {
        steps.push_key(*field, field->key(message, index));
      } else {
        steps.push(field->name, index);
      }
    }

    const MessageDescriptor* type;
    const void* message;
    const FieldDescriptor* field;
    std::uint32_t depth_left;
    std::uint32_t count = 0;         // how many values the field has; 0 before the first field
    std::uint32_t visited = 0;       // how many of them the walk has reached
    std::uint32_t index = no_entry;  // where the current value is stored in its list or map
  };

  // Moves to the next field that has a value. Returns false if the message has no more.
  template <class Visitor>
  bool next_field(Visitor& visitor) {
    if (at_.count != 0) ++at_.field;
    at_.visited = 0;
    at_.index = no_entry;
    for (; at_.field != at_.type->fields.end(); ++at_.field) {
      at_.count = static_cast<std::uint32_t>(at_.field->count(at_.message));
      if (at_.count != 0) return true;
      visitor.empty_field(*at_.field);
    }
    return false;
  }

  Position at_;
  std::vector<Position> ancestors_;
  std::uint32_t max_depth_;
};

}  // namespace profwire::detail
