// Prints a message as JSON, by the ProtoJSON mapping.
#include <algorithm>
#include <string>
#include <utility>

#include <profwire/fields/detail/json_name.hpp>

#include "formats/common/base64.hpp"
#include "formats/common/message_walker.hpp"
#include "formats/common/phrases.hpp"
#include "formats/text/common/well_known.hpp"
#include "formats/text/print/print_buffer.hpp"

namespace profwire::detail {
namespace textual {
namespace {

class JsonPrinter : public MessageVisitor {
 public:
  JsonPrinter(const MessageDescriptor& type, const void* message, const AnySink& sink,
              const JsonOptions& options)
      : root_{&type, message, options.max_depth},
        walker_(type, message, options.max_depth),
        out_(sink),
        options_(options) {}

  std::string obstacle;  // the path of a value that JSON has no form for, and the cause

  Result<Losses> print() {
    const Status status = enter(root_) ? walker_.walk(*this, options_.sort_maps) : Status();
    if (status.ok()) end_message();
    if (status.ok() && !options_.compact) out_.put('\n');
    return out_.finish(status);
  }

  bool should_stop() const { return out_.failed(); }

  void begin_field(const FieldDescriptor& field) {
    if (field.shares_json_name) refuse(shared_json_name_cause);
    start_item();
    put_name(field);
    put_colon();
    if (!field.is_singular()) open(field.shape == Shape::map ? '{' : '[');
  }

  void end_field(const FieldDescriptor& field) {
    if (!field.is_singular()) close(field.shape == Shape::map ? '}' : ']');
  }

  void begin_value(const FieldDescriptor& field, const AnyValue& key) {
    if (!field.is_singular()) start_item();
    if (field.shape != Shape::map) return;
    if (field.key_type == FieldType::string) {
      out_.put_json_string(key.text);
    } else {
      put_number(field.key_type, key.bits, /*in_quotes=*/true);
    }
    put_colon();
  }

  bool enter(const WalkPosition& at) {
    const JsonForm form = json_form_of(*at.type);
    is_special_ = form != JsonForm::usual;
    if (!is_special_) {
      open('{');
      return true;
    }
    const auto value_of = [&](std::size_t index) {
      const FieldDescriptor& field = at.type->fields[index];
      return field.count(at.message) != 0 ? field.get(at.message, 0) : AnyValue();
    };
    if (form == JsonForm::unsupported) {
      refuse(unsupported_form_cause(at.type->full_name));
    } else if (form == JsonForm::wrapper) {
      scalar(at.type->fields[0], value_of(0));
    } else {
      const auto seconds = static_cast<std::int64_t>(value_of(0).bits);
      const std::string time =
          format_time(form, {seconds, static_cast<std::int64_t>(value_of(1).bits)});
      if (time.empty())
        refuse("the " + std::string(at.type->full_name) + " is out of range for JSON");
      out_.put_json_string(time);
    }
    out_.count_unknown(at.type->unknown_fields(at.message).bytes(), at.depth_left);
    return false;
  }

  void end_message() {
    if (!std::exchange(is_special_, false)) close('}');
  }

  void scalar(const FieldDescriptor& field, const AnyValue& value) {
    const FieldType type = field.type;
    if (type == FieldType::string) return out_.put_json_string(value.text);
    if (type == FieldType::bytes) return put_base64(value.text);
    if (type == FieldType::float32 || type == FieldType::float64) {
      return out_.put_float(type, value.bits, /*as_json=*/true);
    }
    if (type == FieldType::enumeration) {
      if (holds_null_value(walker_.type(), field)) {
        return refuse(unsupported_form_cause(field.enum_type->full_name));
      }
      const EnumValue* const listed = field.enum_type->find(static_cast<std::int32_t>(value.bits));
      if (listed != nullptr) return out_.put_json_string(listed->name);
    }
    put_number(type, value.bits, /*in_quotes=*/type_traits.size(type) == 8);
  }

  bool unknown_fields(const MessageDescriptor& /*type*/, Bytes fields, std::uint32_t depth_left) {
    return out_.count_unknown(fields, depth_left);
  }

 private:
  void refuse(const std::string& cause) {
    if (!out_.failed()) obstacle = located("", walker_.path().to_string(), cause);
    out_.fail(StatusCode::malformed);
  }

  void start_line() {
    if (options_.compact) return;
    out_.put('\n');
    // Indentation that grew without end would make the output quadratic in a message's depth.
    out_.indent(std::min<std::size_t>(depth_, 100));
  }

  void start_item() {
    if (std::exchange(has_items_, true)) out_.put(',');
    start_line();
  }

  void open(char bracket) {
    out_.put(bracket);
    ++depth_;
    has_items_ = false;
  }

  void close(char bracket) {
    --depth_;
    if (std::exchange(has_items_, true)) start_line();
    out_.put(bracket);
  }

  void put_colon() {
    out_.put(':');
    if (!options_.compact) out_.put(' ');
  }

  void put_name(const FieldDescriptor& field) {
    const std::string_view given = options_.proto_names ? field.name : field.json_name;
    if (!given.empty()) return out_.put_json_string(given);
    if (field.name.size() + 2 > PrintBuffer::capacity) return out_.put_json_string(field.name);
    char* to = out_.room(field.name.size() + 2);
    *to++ = '"';
    for (JsonName name(field.name); (*to = name.next()) != '\0';) ++to;
    *to++ = '"';
    out_.advance(to);
  }

  void put_number(FieldType type, std::uint64_t bits, bool in_quotes) {
    if (in_quotes) out_.put('"');
    type == FieldType::boolean ? out_.put(bits != 0 ? "true" : "false")
                               : out_.put_integer(type, bits);
    if (in_quotes) out_.put('"');
  }

  // Uses the standard alphabet, with padding.
  void put_base64(std::string_view bytes) {
    if (!out_.check_size(bytes)) return;
    out_.put('"');
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
      const std::size_t left = bytes.size() - at;
      const auto byte = [&](std::size_t i) { return i < left ? byte_of(bytes[at + i]) : 0U; };
      const std::uint32_t group = (byte(0) << 16U) | (byte(1) << 8U) | byte(2);
      char* const to = out_.room(4);
      to[0] = base64_digits[group >> 18U];
      to[1] = base64_digits[(group >> 12U) & 63U];
      to[2] = left > 1 ? base64_digits[(group >> 6U) & 63U] : '=';
      to[3] = left > 2 ? base64_digits[group & 63U] : '=';
      out_.advance(to + 4);
    }
    out_.put('"');
  }

  WalkPosition root_;
  MessageWalker walker_;
  PrintBuffer out_;
  JsonOptions options_;
  std::size_t depth_ = 0;
  bool has_items_ = false;   // in the innermost object or array
  bool is_special_ = false;  // the message that was entered last is not written as an object
};

}  // namespace

std::string why_json_cannot_hold(const MessageDescriptor& type, const void* message) {
  if (json_form_of(type) != JsonForm::usual) return unsupported_form_cause(type.full_name);
  const auto discard = [](Bytes /*piece*/) { return true; };
  const auto sink = erase_sink(discard);
  JsonOptions options;
  options.max_depth = UINT32_MAX;
  options.compact = true;
  JsonPrinter printer(type, message, sink, options);
  return printer.print().ok() ? "" : printer.obstacle;
}

}  // namespace textual

Result<Losses> write_json(const MessageDescriptor& type, const void* message, const AnySink& sink,
                          const JsonOptions& options) {
  return textual::JsonPrinter(type, message, sink, options).print();
}

std::string to_json(const MessageDescriptor& type, const void* message,
                    const JsonOptions& options) {
  textual::StringSink json;
  const auto sink = erase_sink(json);
  textual::JsonPrinter printer(type, message, sink, options);
  const Status status = printer.print().status();
  return json.finish(status, printer.obstacle);
}

}  // namespace profwire::detail
