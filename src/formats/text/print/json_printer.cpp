// Prints a message as JSON, by the ProtoJSON mapping.
#include <algorithm>
#include <utility>

#include <profwire/wire/reader.hpp>

#include "formats/common/message_walker.hpp"
#include "formats/text/common/floats.hpp"
#include "formats/text/common/json_name.hpp"
#include "formats/text/common/well_known.hpp"
#include "formats/text/print/finish_output.hpp"
#include "formats/text/print/json_strings.hpp"

namespace profwire::detail {
namespace textual {
namespace {

class JsonPrinter : public MessageVisitor {
 public:
  JsonPrinter(PrintBuffer& out, const JsonOptions& options) : out_(out), options_(options) {}

  const Losses& losses() const { return losses_; }
  bool should_stop() const { return out_.failed(); }

  void begin_field(const FieldDescriptor& field) {
    start_item();
    put_name(field);
    put_colon();
    if (!field.is_singular()) open(field.shape == Shape::map ? '{' : '[');
  }

  void end_field(const FieldDescriptor& field) {
    if (!field.is_singular()) close(field.shape == Shape::map ? '}' : ']');
  }

  void begin_value(const FieldDescriptor& field, const AnyValue& key) {
    if (field.is_singular()) return;
    start_item();
    if (field.shape != Shape::map) return;
    put_key(field.key_type, key);
    put_colon();
  }

  bool enter(const WalkPosition& at) {
    const JsonForm form = at.type->is_loaded ? json_form_of(*at.type) : JsonForm::usual;
    is_special_ = form != JsonForm::usual;
    if (!is_special_) {
      open('{');
      return true;
    }
    if (form == JsonForm::wrapper) {
      const FieldDescriptor& field = at.type->fields[0];
      scalar(field, field.count(at.message) != 0 ? field.get(at.message, 0) : AnyValue());
    } else if (form != JsonForm::unsupported) {
      put_string(format_time(form, time_value_of(*at.type, at.message)).value_or(""));
    }
    unknown_fields(*at.type, at.type->unknown_fields(at.message).bytes(), at.depth_left);
    return false;
  }
  void end_message() {
    if (!std::exchange(is_special_, false)) close('}');
  }

  void scalar(const FieldDescriptor& field, const AnyValue& value) {
    if (field.type == FieldType::bytes) return put_json_base64(out_, value.text);
    switch (stored_as(field.type)) {
      case FieldType::string: return put_string(value.text);
      case FieldType::float32:
      case FieldType::float64: return put_float(field.type, value.bits);
      case FieldType::boolean: return out_.put(value.bits != 0 ? "true" : "false");
      case FieldType::int64:
      case FieldType::uint64: return put_quoted_integer(field.type, value.bits);
      case FieldType::enumeration:
        if (const EnumValue* listed =
                field.enum_type->find(static_cast<std::int32_t>(value.bits))) {
          return put_string(listed->name);
        }
        [[fallthrough]];
      default: return out_.put_integer(field.type, value.bits);
    }
  }

  bool unknown_fields(const MessageDescriptor& /*type*/, Bytes fields, std::uint32_t depth_left) {
    Reader reader(fields, depth_left);
    while (reader.next()) ++losses_.unknown_fields;
    return reader.ok();
  }

 private:
  // Indentation that grew without end would make the output quadratic in a message's depth.
  static constexpr std::size_t deepest_indentation = 100;

  void start_line() {
    if (options_.compact) return;
    out_.put('\n');
    out_.put_spaces(2 * std::min(depth_, deepest_indentation));
  }

  void start_item() {
    if (has_items_) out_.put(',');
    has_items_ = true;
    start_line();
  }

  void open(char bracket) {
    out_.put(bracket);
    ++depth_;
    has_items_ = false;
  }

  void close(char bracket) {
    --depth_;
    if (has_items_) start_line();
    out_.put(bracket);
    has_items_ = true;
  }

  void put_colon() {
    out_.put(':');
    if (!options_.compact) out_.put(' ');
  }

  void put_name(const FieldDescriptor& field) {
    if (!options_.proto_names && !field.json_name.empty()) return put_string(field.json_name);
    const std::string_view name = field.name;
    out_.put('"');
    if (options_.proto_names || name.size() > PrintBuffer::capacity) {
      out_.put(name);
    } else {
      out_.advance(write_json_name(out_.room(name.size()), name));
    }
    out_.put('"');
  }

  void put_key(FieldType type, const AnyValue& key) {
    if (type == FieldType::string) return put_string(key.text);
    if (type == FieldType::boolean) return out_.put(key.bits != 0 ? "\"true\"" : "\"false\"");
    put_quoted_integer(type, key.bits);
  }

  void put_string(std::string_view text) {
    if (!put_json_string(out_, text)) ++losses_.non_utf8_strings;
  }

  void put_quoted_integer(FieldType type, std::uint64_t bits) {
    out_.put('"');
    out_.put_integer(type, bits);
    out_.put('"');
  }

  void put_float(FieldType type, std::uint64_t bits) {
    switch (kind_of(type, bits)) {
      case FloatKind::finite:
        return out_.advance(write_float_as_json(out_.room(max_float_size), type, bits));
      case FloatKind::infinity: return out_.put("\"Infinity\"");
      case FloatKind::minus_infinity: return out_.put("\"-Infinity\"");
      case FloatKind::other_nan: ++losses_.altered_nans; [[fallthrough]];
      case FloatKind::plain_nan: return out_.put("\"NaN\"");
    }
  }

  PrintBuffer& out_;
  JsonOptions options_;
  Losses losses_;
  std::size_t depth_ = 0;
  bool has_items_ = false;   // in the innermost object or array
  bool is_special_ = false;  // the submessage that was entered last is not written as an object
};

}  // namespace
}  // namespace textual

Result<Losses> write_json(const MessageDescriptor& type, const void* message, const AnySink& sink,
                          const JsonOptions& options) {
  textual::PrintBuffer out(sink);
  textual::JsonPrinter printer(out, options);
  printer.enter({&type, message, options.max_depth});
  const Status status =
      MessageWalker(type, message, options.max_depth).walk(printer, options.sort_maps);
  if (status.ok()) {
    printer.end_message();
    if (!options.compact) out.put('\n');
  }
  return textual::finish_output(out, status, printer.losses());
}

std::string to_json(const MessageDescriptor& type, const void* message,
                    const JsonOptions& options) {
  return textual::collect_output(
      [&](const AnySink& sink) { return write_json(type, message, sink, options); });
}

}  // namespace profwire::detail
