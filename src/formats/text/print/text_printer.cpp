// Prints a message in the text format, as `protoc --decode` does.
#include "formats/common/message_walker.hpp"
#include "formats/text/common/floats.hpp"
#include "formats/text/print/finish_output.hpp"
#include "formats/text/print/text_lines.hpp"

namespace profwire::detail {
namespace textual {
namespace {

class TextPrinter : public MessageVisitor {
 public:
  explicit TextPrinter(PrintBuffer& out) : out_(out), lines_(out) {}

  const Losses& losses() const { return losses_; }
  bool should_stop() const { return out_.failed(); }

  void begin_value(const FieldDescriptor& field, const AnyValue& key) {
    put_name(field.name);
    if (field.shape != Shape::map) return;
    lines_.open_block();
    put_name("key");
    put_scalar(field.key_type, nullptr, key);
    put_name("value");
  }

  void end_value(const FieldDescriptor& field) {
    if (field.shape == Shape::map) lines_.close_block();
  }

  void begin_message() { lines_.open_block(); }
  void end_message() { lines_.close_block(); }

  void scalar(const FieldDescriptor& field, const AnyValue& value) {
    put_scalar(field.type, field.enum_type, value);
  }

  bool unknown_fields(const MessageDescriptor& type, Bytes fields, std::uint32_t depth_left) {
    return lines_.put_unknown(type, fields, depth_left, losses_.unknown_fields);
  }

 private:
  void put_name(std::string_view name) {
    lines_.indent();
    out_.put(name);
  }

  void put_scalar(FieldType type, const EnumDescriptor* enum_type, const AnyValue& value) {
    out_.put(": ");
    switch (type) {
      case FieldType::string:
      case FieldType::bytes: lines_.put_quoted(value.text); break;
      case FieldType::float32:
      case FieldType::float64: put_float(type, value.bits); break;
      case FieldType::boolean: out_.put(value.bits != 0 ? "true" : "false"); break;
      case FieldType::enumeration:
        if (const EnumValue* const listed =
                enum_type->find(static_cast<std::int32_t>(value.bits))) {
          out_.put(listed->name);
          break;
        }
        [[fallthrough]];
      default: out_.put_integer(type, value.bits);
    }
    out_.put('\n');
  }

  void put_float(FieldType type, std::uint64_t bits) {
    switch (kind_of(type, bits)) {
      case FloatKind::finite:
        return out_.advance(write_float_as_protoc(out_.room(max_float_size), type, bits));
      case FloatKind::infinity: return out_.put("inf");
      case FloatKind::minus_infinity: return out_.put("-inf");
      case FloatKind::other_nan: ++losses_.altered_nans; [[fallthrough]];
      case FloatKind::plain_nan: return out_.put("nan");
    }
  }

  PrintBuffer& out_;
  TextLines lines_;
  Losses losses_;
};

}  // namespace
}  // namespace textual

Result<Losses> write_text(const MessageDescriptor& type, const void* message, const AnySink& sink,
                          const TextOptions& options) {
  textual::PrintBuffer out(sink);
  textual::TextPrinter printer(out);
  const Status status =
      MessageWalker(type, message, options.max_depth).walk(printer, /*sort_maps=*/true);
  return textual::finish_output(out, status, printer.losses());
}

std::string to_text(const MessageDescriptor& type, const void* message,
                    const TextOptions& options) {
  return textual::collect_output(
      [&](const AnySink& sink) { return write_text(type, message, sink, options); });
}

}  // namespace profwire::detail
