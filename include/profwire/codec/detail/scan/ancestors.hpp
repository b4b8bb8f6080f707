// Filling in the ancestors of a scan's elements. They are few, so with either engine this goes by
// their tables.
#pragma once

#include <profwire/codec/detail/scan/scanner.hpp>
#include <profwire/fields/detail/table_values.hpp>

namespace profwire::detail {
inline namespace PROFWIRE_DETAIL_ENGINE {

// Stores the field in `message` if it is a singular one of that, and skips it otherwise. Lists are
// left out at every depth, so what an ancestor holds does not grow with them. `index` is as for
// MessageTable::find.
inline bool keep_if_singular(Scanner& scanner, MessageBounds parent, const FieldHead& head,
                             MessageTable table, void* message, std::uint32_t& index) {
  if (!table.find(number_of(head.tag), index)) return scanner.skip(head);
  if (store_simple_number(message, table.word_at(index), head.tag, head.bits)) {
    ++index;
    return true;
  }
  const TableField field = table.field(index);
  if (head.tag != field.tag() || !field.is_singular()) return scanner.skip(head);

  // prepare_value() allocates only for a submessage here, so it cannot fail for a number or a
  // string.
  if (field.holds_numbers()) {
    if (!field.checked || is_known_enum_value(field, head.bits)) {
      store_number(prepare_value(message, field, scanner.arena),
                   field.value_size,
                   number_from_wire(field.encoding, head.bits));
    }
    return true;
  }
  if (!field.holds_messages()) {
    Str text;
    if (!scanner.take_text(head, field.checked, text) || !scanner.keep(head, text)) return false;
    store_text(prepare_value(message, field, scanner.arena), text);
    return true;
  }

  MessageBounds bounds{};
  if (!scanner.enter(head, parent, bounds)) return false;
  void* child = nullptr;
  {
    const MemoryLimit limit = scanner.limit_memory();
    child = prepare_value(message, field, scanner.arena);
  }
  if (child == nullptr) return scanner.fail_to_allocate(head);
  std::uint32_t inner_index = 0;
  for (FieldHead inner; !scanner.at_end(bounds);) {
    if (!scanner.next(bounds, inner) ||
        !keep_if_singular(scanner, bounds, inner, submessage_table(field), child, inner_index)) {
      return false;
    }
  }
  return true;
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail
