// The table engine's comparison of two messages.
#pragma once

#include <profwire/fields/detail/features.hpp>
#include <profwire/fields/detail/table_of.hpp>
#include <profwire/fields/detail/table_values.hpp>

namespace profwire::detail::table {

// The entry of the map that has the key of `entry`, or null.
inline const void* find_entry(const void* message, const TableField& field, const void* entry) {
  const TableMap map(message, field);
  const std::uint32_t position = map.index().find(entry);
  return position != no_entry ? map.entry(position) : nullptr;
}

struct Comparer {
  // Null where no table within reach has a map, so that the map's index is not linked.
  decltype(&table::find_entry) find_entry;
  StatusCode code = StatusCode::ok;

  PROFWIRE_DETAIL_NOINLINE bool same_message(MessageTable table, const void* a, const void* b,
                                             std::uint32_t depth_left) {
    if (!table.is_map_entry() && !same_unknown(table.unknown_fields(a), table.unknown_fields(b))) {
      return false;
    }
    for (std::uint32_t i = 0; i != table.field_count(); ++i) {
      const TableField field = table.field(i);
      const Values ours = values_of(a, field);
      const Values theirs = values_of(b, field);
      if (ours.count != theirs.count) return false;
      if (ours.count != 0 && field.holds_messages() && depth_left == 0) {
        code = StatusCode::too_deep;
        return false;
      }
      for (std::uint32_t index = 0; index != ours.count; ++index) {
        const void* const value = ours.at(field, index);
        const void* const other =
            field.shape == Shape::map ? find_entry(b, field, value) : theirs.at(field, index);
        if (other == nullptr || !same_value(field, value, other, depth_left)) return false;
      }
    }
    return true;
  }

  PROFWIRE_DETAIL_INLINE bool same_value(const TableField& field, const void* a, const void* b,
                                         std::uint32_t depth_left) {
    if (field.holds_messages()) return same_message(submessage_table(field), a, b, depth_left - 1);
    if (field.holds_numbers()) {
      return load_number(field.encoding, a) == load_number(field.encoding, b);
    }
    return TableKeys::compare(FieldType::string, a, b) == 0;
  }
};

// `code` becomes too_deep if that is why the result is false.
template <class Message>
bool equal(const Message& a, const Message& b, std::uint32_t max_depth, StatusCode& code) {
  Comparer comparer{includes(features_of<Message>, feature::maps) ? find_entry : nullptr};
  const bool same = comparer.same_message(table_of<Message>(), &a, &b, max_depth);
  code = comparer.code;
  return same;
}

}  // namespace profwire::detail::table
