// Prints unknown fields in the text format. protoc has no schema for them, so it tries to parse
// each length-delimited value as a message, and prints it as one if that works. To print the same
// text, this file must accept exactly the bytes that protoc does.
#include <cstddef>
#include <cstdint>

#include <profwire/wire/detail/cursor.hpp>

#include "formats/common/characters.hpp"
#include "formats/text/print/text_output.hpp"

namespace profwire::detail::textual {
namespace {

// protoc stops looking for messages this many blocks down, which also bounds the recursion here.
constexpr std::uint32_t unknown_field_recursion_limit = 10;

// A field, or one end of a group.
struct RawField {
  std::uint32_t number = 0;
  WireType type = WireType::varint;
  std::uint64_t value = 0;
  Cursor payload{};
};

// This accepts more than Reader does, as protoc does here: a tag or a length may take ten bytes,
// and its bits beyond the 32nd are dropped.
bool read_raw_field(Cursor& in, RawField& field) {
  const auto read = [&] {
    return parse_varint(in, max_varint_size, field.value) == StatusCode::ok;
  };
  if (!read()) return false;
  field.number = number_of(static_cast<std::uint32_t>(field.value));
  field.type = wire_type_of(static_cast<std::uint32_t>(field.value));
  if (field.number == 0) return false;
  switch (field.type) {
    case WireType::varint: return read();
    case WireType::fixed64:
    case WireType::fixed32: return parse_value(in, field.type, field.value) == StatusCode::ok;
    case WireType::length_delimited:
      if (!read() || static_cast<std::uint32_t>(field.value) > in.left()) return false;
      field.payload = {in.at, in.at + static_cast<std::uint32_t>(field.value)};
      in.at = field.payload.end;
      return true;
    case WireType::start_group:
    case WireType::end_group: return true;
  }
  return false;
}

bool looks_like_message(Cursor in, std::uint32_t levels_left) {
  if (in.left() == 0) return false;
  std::uint32_t open_groups[unknown_field_recursion_limit];
  std::uint32_t open = 0;
  for (RawField field; in.left() != 0;) {
    if (!read_raw_field(in, field)) return false;
    if (field.type == WireType::start_group) {
      if (open == levels_left) return false;
      open_groups[open++] = field.number;
    } else if (field.type == WireType::end_group) {
      if (open == 0 || open_groups[--open] != field.number) return false;
    }
  }
  return open == 0;
}

// `level` is the number of open blocks of unknown fields. The start or end of a group changes it.
void put_raw_field(TextPrinter<TextOutput>& printer, const RawField& field, std::uint32_t& level) {
  if (field.type == WireType::end_group) {
    --level;
    return printer.end_message();
  }
  printer.out.indent(printer.level);
  printer.out.put_integer(field.number);
  if (field.type == WireType::start_group) {
    ++level;
    return printer.begin_message();
  }
  if (field.type == WireType::length_delimited && level < unknown_field_recursion_limit &&
      looks_like_message(field.payload, unknown_field_recursion_limit - level)) {
    printer.begin_message();
    std::uint32_t inner_level = level + 1;
    RawField inner;
    for (Cursor in = field.payload; read_raw_field(in, inner);) {
      put_raw_field(printer, inner, inner_level);
    }
    return printer.end_message();
  }
  printer.out.put(": ");
  if (field.type == WireType::varint) {
    printer.out.put_integer(field.value);
  } else if (field.type == WireType::length_delimited) {
    printer.out.put_quoted({reinterpret_cast<const char*>(field.payload.at), field.payload.left()});
  } else {
    printer.out.put("0x" + to_hex(field.value, field.type == WireType::fixed32 ? 8 : 16));
  }
  printer.out.end_line();
}

bool is_enum_field(const FieldDescriptor* field) {
  return field != nullptr && field->type == FieldType::enumeration && field->shape != Shape::map;
}

}  // namespace

bool TextOutput::put_unknown(TextPrinter<TextOutput>& printer, const MessageDescriptor& type,
                             Bytes fields, std::uint32_t depth_left) {
  std::uint32_t level = 0;
  RawField field;
  for (Cursor in{fields.begin(), fields.end()}; !failed() && read_raw_field(in, field);) {
    if (field.type == WireType::start_group && level == depth_left) return false;
    if (level == 0) {
      ++losses_.unknown_fields;
      // A closed enum's undeclared number is kept as an unknown field. protoc has narrowed it to an
      // int32 by then, and prints it sign-extended.
      if (field.type == WireType::varint && is_enum_field(type.find(field.number))) {
        field.value = to_wire<FieldType::int32>(static_cast<std::int32_t>(field.value));
      }
    }
    put_raw_field(printer, field, level);
  }
  return true;
}

}  // namespace profwire::detail::textual
