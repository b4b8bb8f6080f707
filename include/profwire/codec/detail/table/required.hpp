// The table engine's check for required fields.
#pragma once

#include <profwire/fields/detail/table_of.hpp>
#include <profwire/fields/detail/table_values.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::table {

// The lowest number among the message's own required fields that are unset, or 0.
PROFWIRE_DETAIL_NOINLINE std::uint32_t first_missing(MessageTable table, const void* message) {
  for (std::uint32_t i = 0; table.has_required() && i != table.field_count(); ++i) {
    const TableField field = table.field(i);
    if (field.required && values_of(message, field).count == 0) return field.number;
  }
  return 0;
}

PROFWIRE_DETAIL_NOINLINE Status check_required(MessageTable table, const void* message,
                                               std::uint32_t depth_left) {
  if (const std::uint32_t number = first_missing(table, message)) {
    return Status(StatusCode::missing_required, 0, number);
  }
  for (std::uint32_t i = 0; i != table.field_count(); ++i) {
    const TableField field = table.field(i);
    const bool is_map = field.shape == Shape::map;
    if (!field.holds_messages()) continue;
    if (is_map && submessage_table(field).map_value_type() != FieldType::message) continue;
    const Values values = values_of(message, field);
    for (std::uint32_t index = 0; index != values.count; ++index) {
      // A map's value is two levels down. If either is too deep, the status has the map's field
      // number.
      if (depth_left < (is_map ? 2U : 1U)) return Status(StatusCode::too_deep, 0, field.number);
      const Status status =
          check_required(submessage_table(field), values.at(field, index), depth_left - 1);
      if (!status.ok()) return status;
    }
  }
  return {};
}

template <class Message>
Status check_required(const Message& message, std::uint32_t max_depth) {
  return table::check_required(table_of<Message>(), &message, max_depth);
}

}  // namespace profwire::detail::table
PROFWIRE_DETAIL_END_UNTRACED
