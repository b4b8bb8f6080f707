// Makes the table of a type that has no struct, by placing its fields as a compiler might have.
#pragma once

#include <vector>

#include <profwire/fields/detail/descriptor_of.hpp>

namespace profwire::detail::loading {

inline constexpr std::size_t max_fields =
    FieldWord::wide_position.largest() / Extras::per_wide_field;

// Enough for a table, however many of its fields turn out to be wide.
constexpr std::size_t most_cells(std::size_t fields) {
  return MessageTable::header_cells + fields * (1 + Extras::per_wide_field);
}

// Hands out the offsets within one struct.
class StructLayout {
 public:
  std::uint32_t add(std::size_t size) {
    // No member needs more alignment than its size, on any core.
    const std::size_t alignment = size >= 8 ? 8 : (size >= 4 ? 4 : 1);
    const std::uint32_t offset = end_rounded_to(alignment);
    end_ = offset + size;
    return offset;
  }
  std::uint32_t size() const { return end_rounded_to(Arena::alignment); }

 private:
  std::uint32_t end_rounded_to(std::size_t alignment) const {
    return static_cast<std::uint32_t>((end_ + alignment - 1) / alignment * alignment);
  }

  std::size_t end_ = 0;
};

// The size of the Optional, Box, Oneof, Repeated, Map or plain member that would hold the field.
// Pre: if it is a message in a map's entry, that message has been placed.
inline std::size_t member_size(const TableField& field) {
  if (!field.is_singular()) return sizeof(RawList);
  if (field.shape == Shape::oneof) return sizeof(RawOneof);
  if (field.shape == Shape::box) return sizeof(void*);
  if (field.holds_messages()) return submessage_table(field).size();
  const bool has_flag = field.shape == Shape::optional && field.holds_numbers();
  return type_traits.size(field.encoding) + (has_flag ? 1U : 0U);
}

// Gives each field its offset, and writes the table to `cells`, of which there are most_cells().
// The fields are in the order of their numbers. One in a oneof comes with the oneof's index, which
// is below `oneof_count`, in place of its offset.
inline void write_table(std::vector<FieldDescriptor>& fields, std::size_t oneof_count,
                        bool is_map_entry, TableCell* cells) {
  StructLayout layout;
  // A message's unknown fields lie at offset 0, as does an entry's key.
  if (!is_map_entry) layout.add(sizeof(UnknownFields));
  std::vector<std::uint32_t> oneof_offsets(oneof_count);
  Extras extras;
  TableCell* next = cells + MessageTable::header_cells;
  TableCell* const first_extra = next + fields.size();
  bool has_required = false;
  for (FieldDescriptor& field : fields) {
    if (field.shape == Shape::oneof) {
      std::uint32_t& shared = oneof_offsets[field.offset];
      if (shared == 0) shared = layout.add(member_size(field));
      field.offset = shared;
    } else {
      field.offset = layout.add(member_size(field));
    }
    *next++ = pack_field(field, field.link != nullptr, extras, first_extra);
    has_required = has_required || field.required;
  }
  cells[0] = TableCell(layout.size());
  cells[1] = TableCell(MessageWord::field_count.pack(fields.size()) |
                       MessageWord::has_required.pack(has_required) |
                       MessageWord::is_map_entry.pack(is_map_entry));
}

}  // namespace profwire::detail::loading
