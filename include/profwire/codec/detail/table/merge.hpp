// The table engine's merge.
#pragma once

#include <profwire/fields/detail/features.hpp>
#include <profwire/fields/detail/table_of.hpp>
#include <profwire/fields/detail/table_values.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail::table {

struct Merger {
  Arena& arena;
  // Null where no table within reach has a map, so that the map's index is not linked.
  StatusCode (*merge_map)(Merger& merger, const TableField& field, const void* from, void* into,
                          std::uint32_t depth_left);
  // If set, it takes each pair of submessages to merge them later, and nothing recurses.
  StatusCode (*postpone)(Merger& merger, MessageTable table, const void* from, void* into);

  PROFWIRE_DETAIL_NOINLINE StatusCode merge_message(MessageTable table, const void* from,
                                                    void* into, std::uint32_t depth_left) {
    for (std::uint32_t i = 0; i != table.field_count(); ++i) {
      const StatusCode code = merge_member(table.field(i), from, into, depth_left);
      if (code != StatusCode::ok) return code;
    }
    const Bytes unknown = table.unknown_fields(from).bytes();
    const bool ok = append_unknown<copy_with_loop>(table.unknown_fields(into), unknown, arena);
    return ok ? StatusCode::ok : StatusCode::out_of_memory;
  }

  PROFWIRE_DETAIL_INLINE StatusCode merge_member(const TableField& field, const void* from,
                                                 void* into, std::uint32_t depth_left) {
    return field.shape == Shape::map ? merge_map(*this, field, from, into, depth_left)
                                     : merge_field(field, from, into, depth_left);
  }

  // Pre: the field is no map.
  PROFWIRE_DETAIL_INLINE StatusCode merge_field(const TableField& field, const void* from,
                                                void* into, std::uint32_t depth_left) {
    // `from` may be `into`, so its elements are looked for only once they have room to double.
    const std::uint32_t more = field.shape == Shape::repeated ? list_of(from, field).size : 0;
    if (more != 0 &&
        !reserve_more<copy_with_loop>(list_of(into, field), more, field.value_size, arena)) {
      return StatusCode::out_of_memory;
    }
    const Values values = values_of(from, field);
    for (std::uint32_t index = 0; index != values.count; ++index) {
      const void* const source = values.at(field, index);
      if (!field.holds_messages()) {
        if (!copy_value(field, source, into)) return StatusCode::out_of_memory;
        continue;
      }
      void* const target = prepare_value(into, field, arena);
      if (target == nullptr) return StatusCode::out_of_memory;
      if (depth_left == 0) return StatusCode::too_deep;
      const MessageTable below = submessage_table(field);
      const StatusCode code = postpone != nullptr
                                  ? postpone(*this, below, source, target)
                                  : merge_message(below, source, target, depth_left - 1);
      if (code != StatusCode::ok) return code;
    }
    return StatusCode::ok;
  }

  // Sets or appends a number or a string. A string is copied first, so that a field is never set
  // without its value.
  PROFWIRE_DETAIL_NOINLINE bool copy_value(const TableField& field, const void* source,
                                           void* into) const {
    Str text;
    if (!field.holds_numbers()) {
      const Result<Str> copy = arena.copy(load_as<Str>(source));
      if (!copy.ok()) return false;
      text = *copy;
    }
    void* const target = prepare_value(into, field, arena);  // not null: a list has its room
    if (field.holds_numbers()) {
      store_number(target, field.value_size, load_number(field.encoding, source));
    } else {
      store_text(target, text);
    }
    return true;
  }
};

// The entry of the map that has the key of `entry`, with an empty value in place of any old one;
// null when the arena is full.
PROFWIRE_DETAIL_NOINLINE void* fresh_entry(const TableField& field, const TableField& value,
                                           void* message, const void* entry, Arena& arena) {
  unsigned char* const found = TableMap(message, field).ensure(entry, arena);
  if (found != nullptr) zero_with_loop(member_of(found, value), value.value_size);
  return found;
}

inline StatusCode merge_map(Merger& merger, const TableField& field, const void* from, void* into,
                            std::uint32_t depth_left) {
  const Values entries = values_of(from, field);
  if (entries.count == 0 || from == into) return StatusCode::ok;
  if (depth_left == 0) return StatusCode::too_deep;
  if (list_of(into, field).size == 0 &&
      !TableMap(into, field).reserve_more(entries.count, merger.arena)) {
    return StatusCode::out_of_memory;
  }
  const TableField value = value_field_of(field);
  for (std::uint32_t index = 0; index != entries.count; ++index) {
    const void* const source = entries.at(field, index);
    void* const target = fresh_entry(field, value, into, source, merger.arena);
    if (target == nullptr) return StatusCode::out_of_memory;
    const StatusCode code = merger.merge_field(value, source, target, depth_left - 1);
    if (code != StatusCode::ok) return code;
  }
  return StatusCode::ok;
}

template <class Message>
StatusCode merge(const Message& from, Message& into, Arena& arena, std::uint32_t max_depth) {
  constexpr bool has_maps = includes(features_of<Message>, feature::maps);
  Merger merger{arena, has_maps ? merge_map : nullptr, nullptr};
  return merger.merge_message(table_of<Message>(), &from, &into, max_depth);
}

}  // namespace profwire::detail::table
PROFWIRE_DETAIL_END_UNTRACED
