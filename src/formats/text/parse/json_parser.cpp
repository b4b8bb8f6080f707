// Parses ProtoJSON: maps JSON's objects and arrays to messages, lists and maps.
#include "formats/text/common/json_name.hpp"
#include "formats/text/common/well_known.hpp"
#include "formats/text/parse/json_tokens.hpp"

namespace profwire::detail {
namespace textual {
namespace {

// A state machine. Each step reads a few tokens, and sets top().next to the step that follows.
class JsonParser {
 public:
  explicit JsonParser(MessageBuilder& builder) : builder_(builder), in_(builder.in) {}

  bool run() {
    skip_json_space(in_);
    builder_.top().start = in_.at;
    if (in_.at_end()) return in_.fail(StatusCode::truncated, in_.at, "input is empty");
    const MessageDescriptor& type = *builder_.top().type;
    if (json_form_of(type) != JsonForm::usual) return refuse_form(type.full_name);
    if (!take_json_symbol(in_, '{')) return in_.fail_expected("\"{\"");
    in_.in_brackets = true;
    bool ok = true;
    while (ok && !builder_.done()) {
      OpenMessage& open = builder_.top();
      switch (open.next) {
        case ParseState::field:
        case ParseState::after_field: ok = field(open); break;
        case ParseState::value: ok = value(open); break;
        default: ok = after_value(open);
      }
    }
    in_.in_brackets = false;
    return ok && (in_.at_end() || in_.fail_expected("nothing after the message"));
  }

 private:
  bool refuse_form(std::string_view type_name) {
    return in_.fail(StatusCode::malformed, in_.at, unsupported_form_cause(type_name));
  }

  // One field's json_name may be another's declared name, and then it comes first.
  const FieldDescriptor* find_field(const MessageDescriptor& type, std::string_view name) {
    if (type.is_loaded && !name.empty()) {
      const auto is_named = [name](const FieldDescriptor& field) {
        return field.json_name == name;
      };
      if (const FieldDescriptor* const found = builder_.find_field(is_named)) return found;
    }
    return builder_.find_field([name](const FieldDescriptor& field) {
      return field.name == name || (field.json_name.empty() && is_json_name_of(field.name, name));
    });
  }

  // For two of the well-known types, null is a value and does not mean an unset field.
  static bool has_null_value(const MessageDescriptor& owner, const FieldDescriptor& field) {
    const std::string_view name = field.is_singular() ? unsupported_type_of(owner, field) : "";
    return name == "google.protobuf.Value" || name == "google.protobuf.NullValue";
  }

  bool field(OpenMessage& open) {
    if (take_json_symbol(in_, '}')) return builder_.close_message();
    if (open.next == ParseState::after_field && !read_comma('}')) return false;
    open.next = ParseState::after_field;
    const char* const start = in_.at;
    std::string_view name;
    if (!read_json_name(in_, name)) return false;
    const FieldDescriptor* const found = find_field(*open.type, name);
    if (found == nullptr) return builder_.ignore_field(name, start) && skip_json_value(builder_);

    builder_.begin_field(*found);
    if (found->shares_json_name)
      return in_.fail(StatusCode::malformed, start, shared_json_name_cause);
    if (!builder_.check_unset(start)) return false;
    if (in_.peek() == 'n' && !has_null_value(*open.type, *found) && take_json_word(in_, "null")) {
      builder_.end_field();
      return true;
    }
    if (found->is_singular()) return builder_.check_oneof(start) && value(open);

    const bool is_map = found->shape == Shape::map;
    if (!take_json_symbol(in_, is_map ? '{' : '[')) {
      return in_.fail_expected(is_map ? "\"{\" to open a map" : "\"[\" to open a list");
    }
    open.in_list = true;
    open.next = in_.peek() == (is_map ? '}' : ']') ? ParseState::after_value : ParseState::value;
    return true;
  }

  bool read_comma(char closer) {
    const char* const comma = in_.at;
    if (!take_json_symbol(in_, ',')) {
      return in_.fail_expected(closer == '}' ? R"("," or "}")" : R"("," or "]")");
    }
    return in_.peek() != closer ||
           in_.fail(StatusCode::malformed, comma, "JSON allows no comma after the last item");
  }

  bool value(OpenMessage& open) {
    if (open.field->shape == Shape::map) {
      if (!builder_.check_depth(1, in_.at) || !read_json_key(builder_, open.entry.key)) {
        return false;
      }
      open.entry.has_key = true;
    }
    const char* const start = in_.at;
    JsonForm form = JsonForm::usual;
    if (open.type->is_loaded) {
      const std::string_view unsupported = unsupported_type_of(*open.type, *open.field);
      if (!unsupported.empty()) return refuse_form(unsupported);
      if (open.field->type == FieldType::message) form = json_form_of(open.field->message_type());
    }
    ParsedScalar scalar;
    if (open.field->type == FieldType::message) {
      if (form == JsonForm::usual && !take_json_symbol(in_, '{')) return in_.fail_expected("\"{\"");
      if (!builder_.check_depth(builder_.value_levels(), start)) return false;
      if (!builder_.put(scalar.value, start)) return false;
      open.next = ParseState::after_value;
      builder_.open_message(scalar.value.message, start, '}');
      return form == JsonForm::usual || (special_form(form) && builder_.close_message());
    }
    if (!read_json_scalar(builder_, scalar)) return false;
    if (!scalar.ignored && !builder_.put(scalar.value, start)) return false;
    open.next = ParseState::after_value;
    return after_value(open);
  }

  // Fills the innermost open message, which is a wrapper, a Timestamp or a Duration.
  bool special_form(JsonForm form) {
    const char* const start = in_.at;
    const Span<FieldDescriptor> fields = builder_.top().type->fields;
    ParsedScalar scalar;
    if (form == JsonForm::wrapper) {
      builder_.begin_field(fields[0]);
      return read_json_scalar(builder_, scalar) && builder_.put(scalar.value, start);
    }
    std::string_view text;
    if (in_.peek() == '"' && !read_json_string(in_, text)) return false;
    const std::optional<TimeValue> time = parse_time(form, text);
    if (!time) {
      return in_.fail_expected(form == JsonForm::duration
                                   ? R"(a Duration such as "1.5s")"
                                   : R"(a Timestamp such as "2026-01-31T12:00:00Z")",
                               start);
    }
    const auto put = [&](const FieldDescriptor& field, std::int64_t number) {
      builder_.begin_field(field);
      scalar.value.bits = static_cast<std::uint64_t>(number);
      return builder_.put(scalar.value, start);
    };
    return put(fields[0], time->seconds) && put(fields[1], time->nanos);
  }

  bool after_value(OpenMessage& open) {
    if (open.in_list) {
      const char closer = open.field->shape == Shape::map ? '}' : ']';
      open.entry.has_key = false;
      if (!take_json_symbol(in_, closer)) {
        if (!read_comma(closer)) return false;
        open.next = ParseState::value;
        return true;
      }
      open.in_list = false;
    }
    builder_.end_field();
    open.next = ParseState::after_field;
    return true;
  }

  MessageBuilder& builder_;
  TextCursor& in_;
};

}  // namespace
}  // namespace textual

ParseResult parse_json(std::string_view json, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options) {
  const auto parse = [](textual::MessageBuilder& builder) {
    return textual::JsonParser(builder).run();
  };
  return textual::run_parser(parse, json, type, message, arena, options);
}

}  // namespace profwire::detail
