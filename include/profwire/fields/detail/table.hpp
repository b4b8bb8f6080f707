// A message's declaration as constant data, without its names: where each field lies in the struct
// and how it is written. table_of.hpp derives it. The table engine interprets it, and the
// descriptor adds the names.
//
// A table is an array of cells:
//
//   size of the struct | MessageWord | fields... | extras...
//
// A field is one 32-bit word, laid out in FieldWord. The extras hold what does not fit there: the
// link to another table, and the number and offset of a field where either is large.
#pragma once

#include <profwire/fields/detail/slot.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

union TableCell {
  constexpr TableCell() : word{0} {}
  constexpr explicit TableCell(std::uint32_t given) : word{given} {}
  constexpr explicit TableCell(const TableCell* given) : link{given} {}

  std::uint32_t word;
  const TableCell* link;
};

// A bit field within a 32-bit word.
struct BitRange {
  unsigned first;
  unsigned width;

  constexpr std::uint32_t largest() const { return (std::uint32_t{1} << width) - 1; }
  PROFWIRE_DETAIL_INLINE constexpr std::uint32_t extract(std::uint32_t word) const {
    return (word >> first) & largest();
  }
  template <class Value>
  constexpr std::uint32_t pack(Value value) const {
    return static_cast<std::uint32_t>(value) << first;
  }
};

struct FieldWord {
  // A field is wide if its number, offset or link does not fit in its bits here. Its `number` is
  // then 0, and it has `wide_position` in place of `offset` and `link_position`.
  static constexpr BitRange number{0, 7};
  // Set for a singular number that can be stored just as it was parsed: it is no closed enum, needs
  // no zigzag, is in no oneof, and its field is not wide.
  static constexpr BitRange is_simple_number{7, 1};
  static constexpr BitRange offset{8, 10};
  // Positions count from the first extra. A wide field has three extras in a row: its link, its
  // number and its offset.
  static constexpr BitRange link_position{18, 4};
  static constexpr BitRange wide_position{8, 14};
  static constexpr BitRange encoding{22, 5};
  static constexpr BitRange shape{27, 3};
  // Only a list can be packed and only a singular field required, so they share a bit.
  static constexpr BitRange required_or_packed{30, 1};
  static constexpr BitRange checked{31, 1};
};

// The bits of a table's second cell.
struct MessageWord {
  static constexpr BitRange field_count{0, 13};
  static constexpr BitRange has_required{13, 1};
  static constexpr BitRange is_map_entry{14, 1};
  static constexpr BitRange unknown_fields_offset{15, 17};
};

constexpr bool is_zigzag(FieldType type) { return type >= FieldType::sint32; }

// What the table engine needs to know of a FieldType, in a byte for each where a Str is small
// enough.
class TypeTraits {
 public:
  constexpr TypeTraits() {
    for (unsigned i = 0; i < type_count; ++i) {
      const auto type = static_cast<FieldType>(i);
      const FieldType stored = stored_as(type);
      const bool is_signed = stored == FieldType::int32 || stored == FieldType::int64 ||
                             stored == FieldType::enumeration;
      entries_[i] =
          static_cast<Entry>(wire_type_bits.pack(wire_type_for(type)) |
                             size_bits.pack(size_of(stored)) | signed_bit.pack(is_signed));
    }
  }

  PROFWIRE_DETAIL_INLINE constexpr WireType wire_type(FieldType type) const {
    return static_cast<WireType>(wire_type_bits.extract(entry(type)));
  }
  // The size of one value in memory. Pre: the type is not `message`.
  PROFWIRE_DETAIL_INLINE constexpr std::uint32_t size(FieldType type) const {
    return size_bits.extract(entry(type));
  }
  PROFWIRE_DETAIL_INLINE constexpr bool is_signed(FieldType type) const {
    return signed_bit.extract(entry(type)) != 0;
  }

 private:
  static constexpr unsigned type_count = static_cast<unsigned>(FieldType::sint64) + 1;
  static constexpr BitRange wire_type_bits{0, 3};
  static constexpr unsigned size_width = sizeof(Str) < 16 ? 4 : 8;
  static constexpr BitRange size_bits{3, size_width};
  static constexpr BitRange signed_bit{3 + size_width, 1};
  using Entry = stl::conditional_t<size_width == 4, std::uint8_t, std::uint16_t>;

  static constexpr std::size_t size_of(FieldType stored) {
    if (stored == FieldType::boolean) return sizeof(bool);
    if (stored == FieldType::string) return sizeof(Str);
    const bool is_wide =
        stored == FieldType::int64 || stored == FieldType::uint64 || stored == FieldType::float64;
    return is_wide ? 8 : 4;
  }
  PROFWIRE_DETAIL_INLINE constexpr std::uint32_t entry(FieldType type) const {
    return entries_[static_cast<unsigned>(type)];
  }

  Entry entries_[type_count] = {};
};

inline constexpr TypeTraits type_traits;

// One field of a table, unpacked. A map is a list of entries, as on the wire. An entry is a message
// of two fields, the key (1) and the value (2), which have the shape in_map_entry.
struct TableField {
  std::uint32_t number;
  std::uint32_t offset;      // of the member, which the fields of a oneof share
  std::uint32_t value_size;  // of one value in memory
  const TableCell* link;     // a message's table, or a closed enum's count and numbers
  FieldType encoding;
  WireType wire_type;  // of one value
  Shape shape;
  bool required;
  bool packed;
  bool checked;  // a string that must be UTF-8, or a closed enum

  constexpr bool is_singular() const { return shape < Shape::repeated; }
  // Whether the member is the value itself, with no flag or pointer.
  constexpr bool is_bare_value() const { return shape <= Shape::implicit_presence; }
  constexpr bool holds_messages() const { return encoding == FieldType::message; }
  constexpr bool holds_numbers() const { return wire_type != WireType::length_delimited; }
  constexpr bool is_closed_enum() const { return checked && holds_numbers(); }
  constexpr std::uint32_t tag() const { return make_tag(number, wire_type); }
};

class MessageTable {
 public:
  static constexpr std::uint32_t header_cells = 2;

  constexpr explicit MessageTable(const TableCell* cells) : cells_(cells) {}

  // The size of the struct. That many zero bytes are an empty message.
  std::uint32_t size() const { return cells_[0].word; }
  std::uint32_t field_count() const { return MessageWord::field_count.extract(cells_[1].word); }
  // Whether a field of its own is required.
  bool has_required() const { return MessageWord::has_required.extract(cells_[1].word) != 0; }
  bool is_map_entry() const { return MessageWord::is_map_entry.extract(cells_[1].word) != 0; }

  // Pre: !is_map_entry(). As with every value that is reached through a table, the result is
  // writable only if the message is.
  UnknownFields& unknown_fields(const void* message) const {
    auto* const bytes = static_cast<unsigned char*>(const_cast<void*>(message));
    const std::uint32_t offset = MessageWord::unknown_fields_offset.extract(cells_[1].word);
    return *static_cast<UnknownFields*>(static_cast<void*>(bytes + offset));
  }

  // Expands the word of the field at `index`. Fields are in the order of their numbers. Pre: index
  // < field_count().
  PROFWIRE_DETAIL_NOINLINE void unpack(std::uint32_t index, TableField& field) const {
    const std::uint32_t word = word_at(index);
    const TableCell* extra = extras();
    field.number = FieldWord::number.extract(word);
    field.offset = FieldWord::offset.extract(word);
    if (field.number != 0) {
      extra += FieldWord::link_position.extract(word);
    } else {
      extra += FieldWord::wide_position.extract(word);
      field.number = extra[1].word;
      field.offset = extra[2].word;
    }
    const auto encoding = static_cast<FieldType>(FieldWord::encoding.extract(word));
    const bool flag = FieldWord::required_or_packed.extract(word) != 0;
    field.encoding = encoding;
    field.wire_type = type_traits.wire_type(encoding);
    field.value_size = type_traits.size(encoding);
    field.shape = static_cast<Shape>(FieldWord::shape.extract(word));
    field.packed = flag && field.shape == Shape::repeated;
    field.required = flag != field.packed;
    field.checked = FieldWord::checked.extract(word) != 0;
    field.link = nullptr;
    if (field.holds_messages() || field.is_closed_enum()) field.link = extra->link;
    if (field.holds_messages()) field.value_size = MessageTable(field.link).size();
  }

  PROFWIRE_DETAIL_INLINE TableField field(std::uint32_t index) const {
    TableField unpacked;
    unpack(index, unpacked);
    return unpacked;
  }

  // Pre: is_map_entry().
  FieldType map_key_type() const {
    return static_cast<FieldType>(FieldWord::encoding.extract(word_at(0)));
  }
  FieldType map_value_type() const {
    return static_cast<FieldType>(FieldWord::encoding.extract(word_at(1)));
  }

  // Moves `index` to the field with this number, if there is one. The search starts at `index`, so
  // that fields which come in order are found at once. Pre: index <= field_count().
  PROFWIRE_DETAIL_INLINE bool find(std::uint32_t number, std::uint32_t& index) const {
    const std::uint32_t count = field_count();
    for (std::uint32_t left = count; left != 0; --left, ++index) {
      if (index == count) index = 0;
      std::uint32_t candidate = FieldWord::number.extract(word_at(index));
      if (candidate == 0)
        candidate = extras()[FieldWord::wide_position.extract(word_at(index)) + 1].word;
      if (candidate == number) return true;
    }
    return false;
  }

  // A field as it is stored, for FieldWord to take apart.
  PROFWIRE_DETAIL_INLINE std::uint32_t word_at(std::uint32_t index) const {
    return cells_[header_cells + index].word;
  }

 private:
  const TableCell* extras() const { return cells_ + header_cells + field_count(); }

  const TableCell* cells_;
};

// Pre: field.holds_messages().
PROFWIRE_DETAIL_INLINE MessageTable submessage_table(const TableField& field) {
  return MessageTable(field.link);
}

// Pre: the field is a closed enum.
inline bool is_known_enum_value(const TableField& field, std::uint64_t bits) {
  for (std::uint32_t i = field.link[0].word; i != 0; --i) {
    if (field.link[i].word == static_cast<std::uint32_t>(bits)) return true;
  }
  return false;
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
