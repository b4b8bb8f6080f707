// Parses ProtoJSON.
#include <charconv>
#include <string>

#include <profwire/fields/detail/json_name.hpp>

#include "formats/common/base64.hpp"
#include "formats/text/common/floats.hpp"
#include "formats/text/common/well_known.hpp"
#include "formats/text/parse/parser.hpp"

namespace profwire::detail {
namespace textual {
namespace {

struct JsonScalar {
  const char* start;
  bool is_quoted;
  std::string_view text = {};

  bool is_negative() const { return !text.empty() && text[0] == '-'; }

  // The text without its sign, which is `complete` only if JSON allows it as a number.
  Decimal number() const {
    const std::string_view digits = text.substr(is_negative() ? 1 : 0);
    Decimal parts = scan_decimal(digits.data(), digits.data() + digits.size());
    parts.complete = parts.complete && parts.text.size() == digits.size() && !parts.whole.empty() &&
                     (parts.whole[0] != '0' || parts.whole.size() == 1) &&
                     parts.has_point != parts.fraction.empty();
    return parts;
  }
};

// A short cut for most integers, which are digits alone.
bool is_plain_integer(std::string_view text, std::uint64_t& magnitude) {
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, magnitude);
  return error == std::errc() && stop == end && (text[0] != '0' || text.size() == 1);
}

// Works on the digits, since a double would not hold a value such as 9007199254740993 exactly. A
// fraction and an exponent are allowed if the value is whole, as 1.5e18 is.
std::errc to_whole_number(const Decimal& number, std::uint64_t& magnitude) {
  if (!number.complete) return std::errc::invalid_argument;
  magnitude = 0;
  bool fits = true;
  const auto append = [&](unsigned digit) {
    fits = fits && (magnitude < UINT64_MAX / 10 || magnitude <= (UINT64_MAX - digit) / 10);
    magnitude = magnitude * 10 + digit;
  };
  // How many digits stand before the point once the exponent is applied.
  std::int64_t places = static_cast<std::int64_t>(number.whole.size()) + number.exponent;
  for (const std::string_view digits : {number.whole, number.fraction}) {
    for (const char c : digits) {
      if (places <= 0 && c != '0') return std::errc::invalid_argument;
      if (places-- > 0) append(static_cast<unsigned>(c - '0'));
    }
  }
  for (; places > 0 && fits && magnitude != 0; --places) append(0);
  return fits ? std::errc() : std::errc::result_out_of_range;
}

class JsonParser final : public Parser {
 public:
  using Parser::Parser;

 private:
  bool begin_root() override {
    return in.at_end() ? in.fail(in.at, "input is empty", StatusCode::truncated) : begin_message();
  }

  // Reads the brace that opens the innermost message, or else the whole of its special form. A
  // declared type that has such a form is also read as an object.
  bool begin_message() {
    Block& block = blocks.back();
    const MessageDescriptor& type = *block.type;
    const JsonForm form = json_form_of(type);
    if (form == JsonForm::usual || (!type.is_loaded && in.peek() == '{')) {
      block.closer = '}';
      return in.read('{');
    }
    if (form == JsonForm::unsupported)
      return in.fail(in.at, unsupported_form_cause(type.full_name));
    if (form == JsonForm::wrapper) {
      block.field = &type.fields[0];
      return read_value(block) && close_block();
    }
    JsonScalar scalar{in.at, in.at_string()};
    if (!read_scalar(scalar)) return false;
    const std::optional<TimeValue> time = parse_time(form, scalar.is_quoted ? scalar.text : "");
    if (!time) {
      const char* const wanted = form == JsonForm::duration
                                     ? R"(a Duration such as "1.5s")"
                                     : R"(a Timestamp such as "2026-01-31T12:00:00Z")";
      return in.fail_expected(wanted, scalar.start);
    }
    for (const FieldDescriptor& field : type.fields) {
      ParsedValue part;
      part.bits = static_cast<std::uint64_t>(field.number == 1 ? time->seconds : time->nanos);
      block.field = &field;
      if (!put(block, part, scalar.start)) return false;
    }
    return close_block();
  }

  bool read_name(std::string_view& name) {
    if (!in.at_string()) return in.fail_expected("a name in double quotes");
    return in.read_string(name) && in.read(':');
  }

  bool read_field(Block& block) override {
    // An array inside an unknown array is a block, whose items have no names.
    if (block.closer == ']') return begin_values(block, 0);
    const char* const start = in.at;
    std::string_view name;
    if (!read_name(name)) return false;
    const auto has_json_name = [name](const FieldDescriptor& field) {
      return field.json_name == name;
    };
    const auto has_name = [name](const FieldDescriptor& field) {
      return field.name == name || (field.json_name.empty() && JsonName(field.name).is(name));
    };
    // One field's json_name may be another's declared name, and then it comes first.
    const bool may_have_json_name = block.type != nullptr && block.type->is_loaded && !name.empty();
    if (!(may_have_json_name && block.find_field(has_json_name)) && !block.find_field(has_name)) {
      return ignore_field(block, name, start) && begin_values(block, in.take('[') ? ']' : '\0');
    }
    const FieldDescriptor& field = *block.field;
    if (field.shares_json_name) return in.fail(start, shared_json_name_cause);
    if (field.count(block.message) != 0) return fail_twice(field.name, start);
    if (in.peek() == 'n' && !is_null_a_value(*block.type, field)) {
      const char* const word = in.at;
      if (!read_bare(name)) return false;
      block.in_value = name == "null";
      if (block.in_value) return true;
      in.at = word;
    }
    if (field.is_singular()) return check_oneof(block, start) && begin_values(block, 0);
    const bool is_map = field.shape == Shape::map;
    return in.read(is_map ? '{' : '[') && begin_values(block, is_map ? '}' : ']');
  }

  // For two of the well-known types, null does not mean an unset field.
  static bool is_null_a_value(const MessageDescriptor& owner, const FieldDescriptor& field) {
    if (!owner.is_loaded || !field.is_singular()) return false;
    return field.holds_messages() ? field.message_type().full_name == "google.protobuf.Value"
                                  : holds_null_value(owner, field);
  }

  bool read_value(Block& block) override {
    if (block.field == nullptr) return skip_value();
    const FieldDescriptor& field = *block.field;
    if (field.shape == Shape::map) {
      // An entry is a level, though it has no brackets of its own.
      if (block.depth_left == 0) return open_block(0, in.at);
      // Every key has quotes, which a bool may not have elsewhere.
      JsonScalar name{in.at, field.key_type != FieldType::boolean};
      ParsedValue key;
      if (!read_name(name.text) || !convert(name, field, field.key_type, key)) return false;
      block.key = static_cast<const AnyValue&>(key);
      block.has_key = true;
    }
    if (holds_null_value(*block.type, field)) {
      return in.fail(in.at, unsupported_form_cause(field.enum_type->full_name));
    }
    if (field.type == FieldType::message) return open_message(block, 0, in.at) && begin_message();
    JsonScalar scalar{in.at, in.at_string()};
    ParsedValue value;
    return read_scalar(scalar) && convert(scalar, field, field.type, value) &&
           put(block, value, scalar.start);
  }

  bool skip_value() {
    JsonScalar scalar{in.at, in.at_string()};
    if (in.take('{')) return open_block('}', scalar.start);
    if (in.take('[')) return open_block(']', scalar.start);
    if (!read_scalar(scalar)) return false;
    return scalar.is_quoted || scalar.text == "true" || scalar.text == "false" ||
           scalar.text == "null" || scalar.number().complete ||
           in.fail_expected("a value", scalar.start);
  }

  bool read_scalar(JsonScalar& scalar) {
    return scalar.is_quoted ? in.read_string(scalar.text) : read_bare(scalar.text);
  }

  // `type` is that of the field's values, or of its keys.
  bool convert(const JsonScalar& scalar, const FieldDescriptor& field, FieldType type,
               ParsedValue& value) {
    const auto& [start, is_quoted, text] = scalar;
    if (type == FieldType::string) {
      return is_quoted ? set_string(text, start, value) : in.fail_expected("a string", start);
    }
    if (type == FieldType::bytes) {
      bytes_ = text;
      if (is_quoted && decode_base64(bytes_)) return set_string(bytes_, start, value);
      return in.fail_expected("a string of base64", start);
    }
    if (type == FieldType::boolean) {
      value.bits = text == "true" ? 1 : 0;
      return (!is_quoted && (text == "true" || text == "false")) ||
             in.fail_expected("true or false", start);
    }
    const bool is_float = type == FieldType::float32 || type == FieldType::float64;
    std::uint64_t magnitude = 0;
    if (!is_float && is_plain_integer(text, magnitude)) {
      return set_integer(field, type, /*negative=*/false, magnitude, start, value);
    }
    const Decimal number = scalar.number();
    if (is_float) {
      const FloatLayout layout = float_layout(type);
      if (number.complete) {
        value.bits = nearest_bits(type, number);
        if (value.bits == layout.infinity) return fail_range(type, start);
      } else if (is_quoted && (text == "NaN" || text == "Infinity" || text == "-Infinity")) {
        value.bits = text == "NaN" ? layout.plain_nan : layout.infinity;
      } else {
        return in.fail_expected(R"(a number, or "NaN", "Infinity" or "-Infinity" in quotes)",
                                start);
      }
      if (scalar.is_negative()) value.bits |= layout.sign;
      return true;
    }
    if (type == FieldType::enumeration && !number.complete) {
      if (is_quoted) return set_enum(*field.enum_type, text, start, value);
      return in.fail_expected("an enum's name in quotes, or its number", start);
    }
    const std::errc error = to_whole_number(number, magnitude);
    if (error == std::errc::invalid_argument) return in.fail_expected("an integer", start);
    if (error != std::errc()) return fail_range(type, start);
    return set_integer(field, type, scalar.is_negative(), magnitude, start, value);
  }

  std::string bytes_;  // where base64 is decoded
};

}  // namespace
}  // namespace textual

ParseResult parse_json(std::string_view json, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options) {
  return textual::JsonParser(/*is_json=*/true, arena, options).run(json, type, message);
}

}  // namespace profwire::detail
