// Prints a message in the text format, as `protoc --decode` does.
#include <algorithm>
#include <string>

#include <profwire/fields/detail/printer.hpp>
#include <profwire/wire/detail/cursor.hpp>

#include "formats/common/message_walker.hpp"
#include "formats/text/common/scanning.hpp"
#include "formats/text/print/print_buffer.hpp"

namespace profwire::detail {
namespace textual {
namespace {

// Escapes come from a table, because branches are unpredictable on binary data such as a tensor's.
struct EscapeTable {
  constexpr EscapeTable() {
    for (int byte = 0; byte < 256; ++byte) of[byte] = escape_of(byte);
  }
  EscapedByte of[256] = {};
};
constexpr EscapeTable escape_table;

// Pre: `to` has room for four times the text.
char* write_escaped(char* to, const char* at, const char* end) {
  const auto escape = [&to](char c) {
    const EscapedByte& escaped = escape_table.of[byte_of(c)];
    copy_bytes(to, escaped.text, sizeof escaped.text);
    to += escaped.size;
  };
  for (; end - at >= 8; at += 8) {
    const std::uint64_t eight = load_eight(at);
    if ((mark_special(eight, '"') | mark_equal(eight, '\'') | mark_equal(eight, 0x7F)) == 0) {
      to = std::copy_n(at, 8, to);
    } else {
      std::for_each(at, at + 8, escape);
    }
  }
  std::for_each(at, end, escape);
  return to;
}

// protoc has no schema for unknown fields, so it prints each length-delimited value as a message if
// it parses as one. It stops trying this many blocks down, which also bounds the recursion here.
constexpr std::uint32_t deepest_guess = 10;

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
    default: return field.type == WireType::start_group || field.type == WireType::end_group;
  }
}

// `level` is the number of blocks of unknown fields that are open around it.
bool looks_like_message(Cursor in, std::uint32_t level) {
  if (in.left() == 0 || level >= deepest_guess) return false;
  std::uint32_t open_groups[deepest_guess];
  std::uint32_t open = 0;
  for (RawField field; in.left() != 0;) {
    if (!read_raw_field(in, field)) return false;
    if (field.type == WireType::start_group) {
      if (level + open == deepest_guess) return false;
      open_groups[open++] = field.number;
    } else if (field.type == WireType::end_group) {
      if (open == 0 || open_groups[--open] != field.number) return false;
    }
  }
  return open == 0;
}

struct TextOutput : PrintBuffer {
  using PrintBuffer::PrintBuffer;

  void end_line() { put('\n'); }

  void put_quoted(std::string_view text) {
    if (!check_size(text)) return;
    put('"');
    while (!text.empty()) {
      const std::size_t size = std::min(text.size(), capacity / 32);
      advance(write_escaped(room(4 * size), text.data(), text.data() + size));
      text.remove_prefix(size);
    }
    put('"');
  }

  bool put_unknown(TextPrinter<TextOutput>& printer, const MessageDescriptor& type, Bytes fields,
                   std::uint32_t depth_left) {
    if (!count_unknown(fields, depth_left)) return false;
    put_raw_fields(printer, type, {fields.begin(), fields.end()}, 0);
    return true;
  }

  void put_raw_fields(TextPrinter<TextOutput>& printer, const MessageDescriptor& type, Cursor in,
                      std::uint32_t level) {
    for (RawField field; !failed() && read_raw_field(in, field);) {
      if (field.type == WireType::end_group) {
        --level;
        printer.end_message();
        continue;
      }
      printer.start_line(std::to_string(field.number));
      if (field.type == WireType::start_group) {
        ++level;
        printer.begin_message();
      } else if (field.type == WireType::varint) {
        // protoc has narrowed a number that a closed enum lacks to an int32.
        const FieldDescriptor* const known = level == 0 ? type.find(field.number) : nullptr;
        if (known != nullptr && known->encoding == FieldType::enumeration) {
          field.value = to_wire<FieldType::int32>(static_cast<std::int32_t>(field.value));
        }
        printer.finish_line(FieldType::uint64, nullptr, {field.value, {}});
      } else if (field.type != WireType::length_delimited) {
        put(": 0x" + to_hex(field.value, field.type == WireType::fixed32 ? 8 : 16) + '\n');
      } else if (looks_like_message(field.payload, level)) {
        printer.begin_message();
        put_raw_fields(printer, type, field.payload, level + 1);
        printer.end_message();
      } else {
        const Str bytes = make_str(field.payload.at, field.payload.left());
        printer.finish_line(FieldType::bytes, nullptr, {0, bytes});
      }
    }
  }
};

}  // namespace
}  // namespace textual

Result<Losses> write_text(const MessageDescriptor& type, const void* message, const AnySink& sink,
                          const TextOptions& options) {
  TextPrinter<textual::TextOutput> printer{textual::TextOutput(sink)};
  MessageWalker walker(type, message, options.max_depth);
  return printer.out.finish(walker.walk(printer, /*sort_maps=*/true));
}

std::string to_text(const MessageDescriptor& type, const void* message,
                    const TextOptions& options) {
  textual::StringSink text;
  return text.finish(write_text(type, message, erase_sink(text), options).status());
}

}  // namespace profwire::detail
