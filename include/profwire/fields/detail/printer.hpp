// The text format's layout and escapes, for to_text, operator<< and a fuzz harness's crash report.
#pragma once

#include <profwire/fields/detail/descriptor_of.hpp>
#include <profwire/fields/detail/walk.hpp>

#if PROFWIRE_DETAIL_HAS_STL && __STDC_HOSTED__ && __has_include(<iosfwd>)
#define PROFWIRE_DETAIL_HAS_STREAMS 1

// The built-in spares firmware the macros of <stdio.h>.
#if PROFWIRE_DETAIL_BUILTINS
#define PROFWIRE_DETAIL_SNPRINTF __builtin_snprintf
#else
#include <stdio.h>
#define PROFWIRE_DETAIL_SNPRINTF ::snprintf
#endif

namespace profwire::detail {

struct EscapedByte {
  char text[4];
  std::uint8_t size;
};

constexpr EscapedByte escape_of(int byte) {
  const auto c = static_cast<char>(byte);
  if (c == '\n' || c == '\r' || c == '\t')
    return {{'\\', c == '\n' ? 'n' : c == '\r' ? 'r' : 't'}, 2};
  if (c == '"' || c == '\'' || c == '\\') return {{'\\', c}, 2};
  if (c >= ' ' && c <= '~') return {{c}, 1};
  const auto octal = [](int digit) { return static_cast<char>('0' + digit % 8); };
  return {{'\\', octal(byte / 64), octal(byte / 8), octal(byte)}, 4};
}

// A visitor for a walk. Output is a PlainOutput, or the formats library's TextOutput.
template <class Output>
struct TextPrinter {
  Output out;
  std::size_t level = 0;

  void start_line(stl::string_view text) {
    out.indent(level);
    out.put(text);
  }
  void begin_message() {
    out.put(" {");
    out.end_line();
    ++level;
  }
  void end_message() {
    --level;
    start_line("}");
    out.end_line();
  }
  void begin_value(const FieldDescriptor& field, const AnyValue& key) {
    start_line(field.name);
    if (field.shape != Shape::map) return;
    begin_message();
    start_line("key");
    finish_line(field.key_type, nullptr, key);
    start_line("value");
  }
  void end_value(const FieldDescriptor& field) {
    if (field.shape == Shape::map) end_message();
  }
  void scalar(const FieldDescriptor& field, const AnyValue& value) {
    finish_line(field.type, field.enum_type, value);
  }
  bool unknown_fields(const MessageDescriptor& type, Bytes fields, std::uint32_t depth_left) {
    return out.put_unknown(*this, type, fields, depth_left);
  }
  bool should_stop() const { return out.failed(); }
  void empty_field(const FieldDescriptor& /*field*/) {}
  void begin_field(const FieldDescriptor& /*field*/) {}
  void end_field(const FieldDescriptor& /*field*/) {}

  void finish_line(FieldType type, const EnumDescriptor* enum_type, const AnyValue& value) {
    out.put(": ");
    const auto number = static_cast<std::int32_t>(value.bits);
    if (const EnumValue* const listed = enum_type != nullptr ? enum_type->find(number) : nullptr) {
      out.put(listed->name);
    } else if (type == FieldType::string || type == FieldType::bytes) {
      out.put_quoted(value.text);
    } else if (type == FieldType::float32 || type == FieldType::float64) {
      out.put_float(type, value.bits);
    } else if (type == FieldType::boolean) {
      out.put(value.bits != 0 ? "true" : "false");
    } else {
      out.put_integer(type, value.bits);
    }
    out.end_line();
  }
};

// An output that needs neither the heap nor a library of ours. It sends the stream nothing but
// string_views, since doctest only declares std::ostream.
template <class Stream>
struct PlainOutput {
  Stream& stream;
  bool has_lines = false;

  static bool failed() { return false; }
  PROFWIRE_DETAIL_NOINLINE void put(stl::string_view text) { stream << text; }
  void end_line() { put(has_lines ? "\n" : " "); }
  void indent(std::size_t level) {
    for (; has_lines && level != 0; --level) put("  ");
  }
  template <class Number>
  void put_number(Number number) {
    char text[32];
    if constexpr (stl::is_floating_point_v<Number>) {
      // With digits enough that two which differ never look the same.
      const int digits = sizeof number == sizeof(float) ? 9 : 17;
      PROFWIRE_DETAIL_SNPRINTF(text, sizeof text, "%.*g", digits, static_cast<double>(number));
    } else if (number > Number{}) {
      PROFWIRE_DETAIL_SNPRINTF(text, sizeof text, "%llu", static_cast<unsigned long long>(number));
    } else {
      PROFWIRE_DETAIL_SNPRINTF(text, sizeof text, "%lld", static_cast<long long>(number));
    }
    put(text);
  }
  void put_integer(FieldType type, std::uint64_t bits) {
    type_traits.is_signed(type) ? put_number(static_cast<std::int64_t>(bits)) : put_number(bits);
  }
  void put_float(FieldType type, std::uint64_t bits) {
    if (type == FieldType::float64) return put_number(bit_cast<double>(bits));
    put_number(bit_cast<float>(static_cast<std::uint32_t>(bits)));
  }
  void put_quoted(stl::string_view text) {
    put("\"");
    for (const char c : text) {
      const EscapedByte escaped = escape_of(static_cast<unsigned char>(c));
      put({escaped.text, escaped.size});
    }
    put("\"");
  }
  bool put_unknown(TextPrinter<PlainOutput>& printer, const MessageDescriptor& /*type*/,
                   Bytes fields, std::uint32_t /*depth_left*/) {
    printer.start_line(has_lines ? "# unknown_fields" : "unknown_fields");
    printer.finish_line(FieldType::bytes, nullptr, {0, make_str(fields.data(), fields.size())});
    return true;
  }
};

// Keeps the walk on the call stack. False, with nothing more printed, once it is too deep.
template <class Stream>
bool print_fields(TextPrinter<PlainOutput<Stream>>& printer, WalkPosition at) {
  WalkStop stop = WalkStop::at_end;
  while ((stop = at.advance(printer, /*sort_maps=*/false)) == WalkStop::at_submessage) {
    if (!detail::print_fields(printer, at.submessage())) return false;
  }
  return stop == WalkStop::at_end;
}

}  // namespace profwire::detail

#else
#define PROFWIRE_DETAIL_HAS_STREAMS 0
#endif
