// The walk that both printers share. It does not recurse, so no depth can overflow the stack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/text/print/output.hpp"

namespace profwire::detail::textual {

// How far the walk has come in one message.
struct WalkPosition {
  WalkPosition(const MessageDescriptor& the_type, const void* the_message, std::uint32_t levels)
      : type(&the_type), message(the_message), field(the_type.fields.begin()), depth_left(levels) {}

  const MessageDescriptor* type;
  const void* message;
  const FieldDescriptor* field;
  std::size_t count = 0;  // of the field's values; 0 before the first field
  std::size_t done = 0;
  std::uint32_t depth_left;
  std::uint32_t last_entry = no_entry;

  // Moves to the next field that has a value; false when there is none.
  bool next_field() {
    if (count != 0) ++field;
    for (; field != type->fields.end(); ++field) {
      count = field->count(message);
      if (count == 0) continue;
      done = 0;
      last_entry = no_entry;
      return true;
    }
    return false;
  }

  std::size_t next_index(bool by_key) {
    ++done;
    return by_key ? last_entry = field->next_by_key(message, last_entry) : done - 1;
  }
};

// Tells `printer` of each part of the message, in this order:
//
//   for each field that is set:
//     begin_field
//     for each value: begin_value, then scalar or (begin_message, ..., end_message), then end_value
//     end_field
//   unknown_fields, if there are any; it returns false when they are too deep
template <class Printer>
Status walk(WalkPosition at, bool sort_maps, const Output& out, Printer& printer) {
  std::vector<WalkPosition> outer;
  while (!out.failed()) {
    if (at.done == at.count) {
      if (at.count != 0) printer.end_field(*at.field);
      if (!at.next_field()) {
        const Bytes unknown = at.type->unknown_fields(at.message).bytes();
        if (!unknown.empty() && !printer.unknown_fields(*at.type, unknown, at.depth_left)) {
          return Status(StatusCode::too_deep);
        }
        if (outer.empty()) break;
        at = outer.back();
        outer.pop_back();
        printer.end_message();
        printer.end_value(*at.field);
        continue;
      }
      printer.begin_field(*at.field);
    }

    const FieldDescriptor& field = *at.field;
    const bool is_map = field.shape == Shape::map;
    const std::uint32_t levels = field.levels_to_value();
    if (levels > at.depth_left) return Status(StatusCode::too_deep, 0, field.number);
    const std::size_t index = at.next_index(is_map && sort_maps);
    printer.begin_value(field, is_map ? field.key(at.message, index) : AnyValue());
    const AnyValue value = field.get(at.message, index);
    if (field.type == FieldType::message) {
      printer.begin_message();
      outer.push_back(at);
      at = WalkPosition(field.message_type(), value.message, at.depth_left - levels);
    } else {
      printer.scalar(field, value);
      printer.end_value(field);
    }
  }
  return {};
}

// Sends what is left, and gives the outcome of a walk that ended with `status`.
inline Result<Losses> finish_output(Output& out, Status status, const Losses& losses) {
  out.flush();
  if (out.failed()) return Status(StatusCode::io_error);
  if (!status.ok()) return status;
  return losses;
}

// What `write`, which takes a sink, writes.
template <class Write>
std::string collect_output(Write write) {
  std::string text;
  const auto append = [&text](Bytes bytes) {
    text.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return true;
  };
  const Status status = write(erase_sink(append)).status();
  if (status.ok()) return text;
  if (!text.empty() && text.back() != '\n') text += '\n';
  return text + "... " + status.message() + '\n';
}

}  // namespace profwire::detail::textual
