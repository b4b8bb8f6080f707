// Walks a decoded message, as fields/detail/walk.hpp describes. The stack is kept on the heap, so
// no depth can overflow the call stack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <profwire/fields/detail/walk.hpp>

#include "formats/common/field_path.hpp"

namespace profwire::detail {

// A visitor derives from this struct and redeclares the calls that it needs; they are not virtual.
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
  // Follows begin_message. The visitor may send the walk to another message, or return false to
  // go straight to end_message.
  static bool enter(WalkPosition& /*submessage*/) { return true; }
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
      : at_{&type, message, max_depth} {}

  // Walks the message, once. With `sort_maps`, a map's entries come in key order. The only failure
  // is too_deep; path() then names the value that is too deep.
  template <class Visitor>
  Status walk(Visitor& visitor, bool sort_maps = false) {
    for (;;) {
      const WalkStop stop = at_.advance(visitor, sort_maps);
      if (stop == WalkStop::at_submessage) {
        WalkPosition submessage = at_.submessage();
        if constexpr (std::is_base_of_v<MessageVisitor, Visitor>) {
          if (!visitor.enter(submessage)) continue;
        }
        ancestors_.push_back(at_);
        at_ = submessage;
      } else if (stop == WalkStop::too_deep) {
        return Status(StatusCode::too_deep, 0, is_at_a_field() ? at_.field->number : 0);
      } else if (stop == WalkStop::by_visitor || ancestors_.empty()) {
        return {};
      } else {
        at_ = ancestors_.back();
        ancestors_.pop_back();
      }
    }
  }

  // The type of the message whose fields are being visited.
  const MessageDescriptor& type() const { return *at_.type; }

  // The path of the current value. If the walk is at no value, this is the path of the current
  // field, or during unknown_fields that of the message.
  PathBuilder path() const {
    PathBuilder steps;
    for (const WalkPosition& ancestor : ancestors_) add_step(steps, ancestor);
    if (is_at_a_field()) add_step(steps, at_);
    return steps;
  }
  // Adds only the last step of path(). Pre: the walk is at a value.
  void push_step(PathBuilder& steps) const { add_step(steps, at_); }

 private:
  bool is_at_a_field() const { return at_.field != at_.type->fields.end(); }

  static void add_step(PathBuilder& steps, const WalkPosition& at) {
    if (at.visited == 0 || at.field->is_singular()) {
      steps.push(at.field->name);
    } else if (at.field->shape == Shape::map) {
      steps.push_key(*at.field, at.field->key(at.message, at.index));
    } else {
      steps.push(at.field->name, at.index);
    }
  }

  WalkPosition at_;
  std::vector<WalkPosition> ancestors_;
};

}  // namespace profwire::detail
