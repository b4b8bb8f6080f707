// One message or enum of a FileDescriptorSet. It has no struct, so its table places the fields as a
// compiler might have.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <profwire/dynamic/detail/descriptor_proto.hpp>
#include <profwire/fields/detail/descriptor_of.hpp>

namespace profwire::detail::loading {

// What google.protobuf.FeatureSet says, with proto2's values as the defaults. proto2 and proto3 are
// treated as two more editions.
struct EditionFeatures {
  bool implicit_presence = false;
  bool required = false;
  bool closed_enums = true;
  bool packed = false;
  bool checks_utf8 = false;
  bool delimited = false;

  // Overrides those that `given` sets. False if it has a value that no edition defines. A message
  // or a oneof can set none of them, so a field or an enum inherits straight from its file.
  bool override_with(const FeatureSet& given) {
    // The numbers are those of each feature's enum in descriptor.proto.
    const auto choose =
        [](std::optional<std::int32_t> value, int first, int last, int on, bool& flag) {
          if (value) flag = *value == on;
          return !value || (*value >= first && *value <= last);
        };
    return choose(given.field_presence, 1, 3, 2, implicit_presence) &&
           choose(given.field_presence, 1, 3, 3, required) &&
           choose(given.enum_type, 1, 2, 2, closed_enums) &&
           choose(given.repeated_field_encoding, 1, 2, 1, packed) &&
           choose(given.utf8_validation, 2, 3, 2, checks_utf8) &&
           choose(given.message_encoding, 1, 2, 2, delimited);
  }
};

struct LoadedType {
  const FileProto* file = nullptr;
  EditionFeatures features;      // the file's
  std::vector<TableCell> cells;  // the table, which has its place before it is written

  // For a message.
  const MessageProto* proto = nullptr;
  std::map<std::uint32_t, const FieldProto*> field_protos;  // by number, with the groups
  std::vector<FieldDescriptor> fields;
  MessageDescriptor message{MessageTable(nullptr), {}, {}, {}, nullptr};

  // For an enum.
  std::vector<EnumValue> values;
  EnumDescriptor enumeration{};

  bool is_message() const { return proto != nullptr; }
  bool is_map_entry() const { return is_message() && proto->is_map_entry; }
};

// By full name. Types point at each other and at their keys, and a std::map moves neither.
using LoadedTypes = std::map<std::string, LoadedType, std::less<>>;

inline constexpr std::size_t max_fields =
    FieldWord::wide_position.largest() / Extras::per_wide_field;

// Enough for a table, however many of its fields turn out to be wide.
constexpr std::size_t most_cells(std::size_t fields) {
  return MessageTable::header_cells + fields * (1 + Extras::per_wide_field);
}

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
  // A message's unknown fields lie at offset 0, as does an entry's key.
  std::size_t end = is_map_entry ? 0 : sizeof(UnknownFields);
  const auto round_up = [&end](std::size_t alignment) {
    return static_cast<std::uint32_t>((end + alignment - 1) / alignment * alignment);
  };
  std::vector<std::uint32_t> oneof_offsets(oneof_count);
  Extras extras;
  TableCell* next = cells + MessageTable::header_cells;
  TableCell* const first_extra = next + fields.size();
  bool has_required = false;
  for (FieldDescriptor& field : fields) {
    std::uint32_t own_offset = 0;
    std::uint32_t& offset = field.shape == Shape::oneof ? oneof_offsets[field.offset] : own_offset;
    if (offset == 0) {
      // No member needs more alignment than its size, on any core.
      const std::size_t size = member_size(field);
      offset = round_up(size >= 8 ? 8 : (size >= 4 ? 4 : 1));
      end = offset + size;
    }
    field.offset = offset;
    *next++ = pack_field(field, field.link != nullptr, extras, first_extra);
    has_required = has_required || field.required;
  }
  cells[0] = TableCell(round_up(Arena::alignment));
  cells[1] = TableCell(MessageWord::field_count.pack(fields.size()) |
                       MessageWord::has_required.pack(has_required) |
                       MessageWord::is_map_entry.pack(is_map_entry));
}

}  // namespace profwire::detail::loading
