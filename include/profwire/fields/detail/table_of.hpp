// Derives a message's table from its field list. Tables are constants: no code runs to build them.
#pragma once

#include <profwire/fields/detail/schema.hpp>
#include <profwire/fields/detail/table.hpp>

namespace profwire::detail {

// The key or the value of a map's entry, with those members of a Field that a table is made from.
template <class Entry, std::uint32_t Number, auto Pointer, class TheEncoding>
struct EntryField {
  using Message = Entry;
  using Encoding = TheEncoding;
  using Key = void;
  using KeyEncoding = void;
  static constexpr std::uint32_t number = Number;
  static constexpr auto pointer = Pointer;
  static constexpr Shape shape = Shape::in_map_entry;
  static constexpr bool required = false;
  static constexpr bool packed = false;
};

// Stands for a map's entry. Maps that agree on this share a table.
template <class KeyEncoding, class Encoding>
struct EntryType {
  using Entry = MapEntry<typename KeyEncoding::Value, typename Encoding::Value>;
  using Fields = FieldList<EntryField<Entry, 1, &Entry::key, KeyEncoding>,
                           EntryField<Entry, 2, &Entry::value, Encoding>>;
};

// What a field links to: an EntryType, a message, a closed enum or NoLink. Each has a table.
struct NoLink {};
template <class Field, class Encoding = typename Field::Encoding>
using LinkOf =
    stl::conditional_t<Field::shape == Shape::map, EntryType<typename Field::KeyEncoding, Encoding>,
                       stl::conditional_t<Encoding::is_message || Encoding::is_closed_enum,
                                          typename Encoding::Value, NoLink>>;

template <class Field>
inline constexpr bool has_link = !stl::is_same_v<LinkOf<Field>, NoLink>;

template <class Field>
inline constexpr std::uint32_t offset_of = offset_in<typename Field::Message>(Field::pointer);

// The field as MessageTable::unpack gives it.
template <class Field>
constexpr TableField field_linked_to(const TableCell* link) {
  using Encoding = typename Field::Encoding;
  constexpr bool is_map = Field::shape == Shape::map;
  constexpr FieldType encoding = is_map ? FieldType::message : Encoding::type;
  using Value = stl::conditional_t<is_map,
                                   MapEntry<typename Field::Key, typename Encoding::Value>,
                                   typename Encoding::Value>;
  return {Field::number,
          offset_of<Field>,
          sizeof(Value),
          has_link<Field> ? link : nullptr,
          encoding,
          wire_type_for(encoding),
          Field::shape,
          Field::required,
          Field::packed,
          !is_map && (Encoding::checks_utf8 || Encoding::is_closed_enum)};
}

// Hands out the extras of one table, field by field.
struct Extras {
  static constexpr std::uint32_t per_wide_field = 3;
  std::uint32_t count = 0;

  // Returns whether the field is wide.
  constexpr bool add(const TableField& field, bool linked) {
    const bool wide = field.number > FieldWord::number.largest() ||
                      field.offset > FieldWord::offset.largest() ||
                      (linked && count > FieldWord::link_position.largest());
    count += wide ? per_wide_field : (linked ? 1 : 0);
    return wide;
  }
};

template <std::size_t Count>
struct Cells {
  TableCell cells[Count];
};

// Writes the field's word, and its extras at `first_extra` + extras.count.
constexpr TableCell pack_field(const TableField& field, bool linked, Extras& extras,
                               TableCell* first_extra) {
  const std::uint32_t position = extras.count;
  std::uint32_t word = FieldWord::encoding.pack(field.encoding) |
                       FieldWord::shape.pack(field.shape) |
                       FieldWord::required_or_packed.pack(field.required || field.packed) |
                       FieldWord::checked.pack(field.checked);
  if (linked) first_extra[position] = TableCell(field.link);
  if (extras.add(field, linked)) {
    first_extra[position + 1] = TableCell(field.number);
    first_extra[position + 2] = TableCell(field.offset);
    return TableCell(word | FieldWord::wide_position.pack(position));
  }
  if (linked) word |= FieldWord::link_position.pack(position);
  word |=
      FieldWord::is_simple_number.pack(field.holds_numbers() && field.shape <= Shape::optional &&
                                       !field.checked && !is_zigzag(field.encoding));
  return TableCell(word | FieldWord::number.pack(field.number) |
                   FieldWord::offset.pack(field.offset));
}

template <class... Described>
struct Links {};

template <class Struct, bool IsMapEntry, class List>
struct FieldsTable;

template <class Struct, bool IsMapEntry, class... Fields>
struct FieldsTable<Struct, IsMapEntry, FieldList<Fields...>> {
  static_assert(sizeof...(Fields) * Extras::per_wide_field <= FieldWord::wide_position.largest(),
                "A message has at most 5,461 fields");
  using Linked = Links<LinkOf<Fields>...>;
  static constexpr std::uint32_t first_extra = MessageTable::header_cells + sizeof...(Fields);

  static constexpr std::size_t cell_count() {
    Extras extras;
    (extras.add(field_linked_to<Fields>(nullptr), has_link<Fields>), ...);
    return first_extra + extras.count;
  }

  // `links` has, for each field, the address of the table that it links to.
  template <class... Link>
  static constexpr auto build(Link... links) {
    Cells<cell_count()> table{};
    TableCell* const cells = table.cells;
    cells[0] = TableCell(std::uint32_t{sizeof(Struct)});
    cells[1] = TableCell(MessageWord::field_count.pack(sizeof...(Fields)) |
                         MessageWord::has_required.pack((Fields::required || ...)) |
                         MessageWord::is_map_entry.pack(IsMapEntry));
    if constexpr (!IsMapEntry) {
      constexpr std::uint32_t offset = offset_in<Struct>(&Struct::unknown_fields);
      static_assert(offset <= MessageWord::unknown_fields_offset.largest(),
                    "unknown_fields must lie within the first 128 KiB of its struct");
      cells[1].word |= MessageWord::unknown_fields_offset.pack(offset);
    }
    [[maybe_unused]] Extras extras;
    [[maybe_unused]] TableCell* next = cells + MessageTable::header_cells;
    [[maybe_unused]] TableCell* const extra = cells + first_extra;
    ((*next++ = pack_field(field_linked_to<Fields>(links), has_link<Fields>, extras, extra)), ...);
    return table;
  }
};

template <class Described, bool = stl::is_enum_v<Described>>
struct TableBuilder : FieldsTable<Described, false, FieldsOf<Described>> {};

template <class KeyEncoding, class Encoding>
struct TableBuilder<EntryType<KeyEncoding, Encoding>, false>
    : FieldsTable<typename EntryType<KeyEncoding, Encoding>::Entry, true,
                  typename EntryType<KeyEncoding, Encoding>::Fields> {};

// A closed enum's table is its count of values, and then their numbers.
template <class Enum>
struct TableBuilder<Enum, true> {
  using Linked = Links<>;
  static constexpr std::size_t cell_count() { return 1 + DeclarationOf<Enum>::count; }

  static constexpr auto build() {
    Cells<cell_count()> table{};
    TableCell* next = table.cells;
    *next++ = TableCell(std::uint32_t{DeclarationOf<Enum>::count});
    for (const EnumValue& value : declaration_of<Enum>.values) {
      *next++ = TableCell(static_cast<std::uint32_t>(value.number));
    }
    return table;
  }
};

template <>
struct TableBuilder<NoLink, false> {
  using Linked = Links<>;
  static constexpr std::size_t cell_count() { return 1; }
  static constexpr Cells<1> build() { return {}; }
};

// The tables of recursive messages link to each other in a circle. That compiles because the
// addresses are taken right in the initializer: a constexpr function that took them would have to
// be complete before it could be called from within itself.
template <class Described, class = typename TableBuilder<Described>::Linked>
struct StoredTable;

template <class Described, class... Linked>
struct StoredTable<Described, Links<Linked...>> {
  using Table = Cells<TableBuilder<Described>::cell_count()>;
  static const Table table;
};

template <class Described, class... Linked>
constexpr typename StoredTable<Described, Links<Linked...>>::Table
    StoredTable<Described, Links<Linked...>>::table =
        TableBuilder<Described>::build(StoredTable<Linked>::table.cells...);

template <class Field>
constexpr TableField table_field_of() {
  return field_linked_to<Field>(StoredTable<LinkOf<Field>>::table.cells);
}

template <class Described>
PROFWIRE_DETAIL_INLINE constexpr MessageTable table_of() {
  return MessageTable(StoredTable<Described>::table.cells);
}

// For the containers, which also hold structs that are no messages. Those have null.
template <class T>
struct TableIfMessage {
  static const TableCell* cells() {
    if constexpr (is_message<T>) return StoredTable<T>::table.cells;
    return nullptr;
  }
};

}  // namespace profwire::detail
