// Converts JSON's strings, numbers and literals to the values of scalar fields.
#include <algorithm>

#include "formats/common/base64.hpp"
#include "formats/text/common/floats.hpp"
#include "formats/text/parse/json_tokens.hpp"

namespace profwire::detail::textual {
namespace {

struct JsonNumber {
  bool negative = false;
  Decimal decimal;
};

// Reads the number at the start of `text` and returns its end, or null if it is not valid in JSON.
const char* scan_json_number(std::string_view text, JsonNumber& number) {
  number.negative = !text.empty() && text[0] == '-';
  const char* const digits = text.data() + (number.negative ? 1 : 0);
  const Decimal& decimal = number.decimal = scan_decimal(digits, text.data() + text.size());
  const bool valid = decimal.complete && !decimal.whole.empty() &&
                     (decimal.whole[0] != '0' || decimal.whole.size() == 1) &&
                     decimal.has_point != decimal.fraction.empty();
  return valid ? digits + decimal.text.size() : nullptr;
}

bool is_json_number(std::string_view text, JsonNumber& number) {
  return scan_json_number(text, number) == text.data() + text.size();
}

bool take_bare_number(TextCursor& in, JsonNumber& number) {
  const char* const after = scan_json_number(between(in.at, in.end), number);
  if (after == nullptr || (after != in.end && (is_word_character(*after) || *after == '.'))) {
    return false;
  }
  in.at = after;
  skip_json_space(in);
  return true;
}

// Works on the digits, since a double would not hold a value such as 9007199254740993 exactly. A
// fraction and an exponent are allowed if the value is whole, as 1.5e18 is.
bool to_integer(TextCursor& in, FieldType type, const JsonNumber& number, const char* where,
                std::uint64_t& bits) {
  const Decimal& decimal = number.decimal;
  // How many digits stand before the point once the exponent is applied.
  std::int64_t places = static_cast<std::int64_t>(decimal.whole.size()) + decimal.exponent;
  std::uint64_t magnitude = 0;
  bool fits = true;
  for (const std::string_view digits : {decimal.whole, decimal.fraction}) {
    for (const char c : digits) {
      if (places-- > 0) {
        fits = append_digit(magnitude, 10, static_cast<unsigned>(c - '0')) && fits;
      } else if (c != '0') {
        return in.fail_expected("an integer", where);
      }
    }
  }
  for (; places > 0 && fits && magnitude != 0; --places) fits = append_digit(magnitude, 10, 0);
  return (fits && fit_integer(type, number.negative, magnitude, bits)) ||
         in.fail_range(type, where);
}

bool read_json_integer(TextCursor& in, FieldType type, std::uint64_t& bits) {
  const char* const start = in.at;
  const bool quoted = in.peek() == '"';
  std::string_view text;
  if (quoted && !read_json_string(in, text)) return false;
  JsonNumber number;
  if (!(quoted ? is_json_number(text, number) : take_bare_number(in, number))) {
    return in.fail_expected("an integer", start);
  }
  return to_integer(in, type, number, start, bits);
}

bool read_json_float(TextCursor& in, FieldType type, std::uint64_t& bits) {
  const char* const start = in.at;
  const bool quoted = in.peek() == '"';
  std::string_view text;
  if (quoted && !read_json_string(in, text)) return false;
  if (text == "NaN" || text == "Infinity" || text == "-Infinity") {
    bits = text == "NaN" ? nan_bits(type) : sign_bit(type, text[0] == '-') | infinity_bits(type);
    return true;
  }
  JsonNumber number;
  if (!(quoted ? is_json_number(text, number) : take_bare_number(in, number))) {
    return in.fail_expected(R"(a number, or "NaN", "Infinity" or "-Infinity" in quotes)", start);
  }
  bits = sign_bit(type, number.negative) | nearest_bits(type, number.decimal);
  return kind_of(type, bits) == FloatKind::finite || in.fail_range(type, start);
}

bool read_json_enum(MessageBuilder& builder, ParsedScalar& scalar) {
  TextCursor& in = builder.in;
  const char* const start = in.at;
  JsonNumber number;
  if (in.peek() == '"') {
    std::string_view text;
    if (!read_json_string(in, text)) return false;
    if (!is_json_number(text, number)) return builder.find_enum(text, start, scalar);
  } else if (!take_bare_number(in, number)) {
    return in.fail_expected("an enum's name in quotes, or its number");
  }
  return to_integer(in, FieldType::int32, number, start, scalar.value.bits) &&
         builder.check_enum_number(start, scalar);
}

bool read_json_text(MessageBuilder& builder, FieldType type, AnyValue& value) {
  TextCursor& in = builder.in;
  const char* const start = in.at;
  const char* const wanted = type == FieldType::bytes ? "a string of base64" : "a string";
  if (in.peek() != '"') return in.fail_expected(wanted);
  std::string_view text;
  if (!read_json_string(in, text)) return false;
  if (type == FieldType::bytes) {
    if (text.data() != in.scratch.data()) in.scratch = text;
    if (!decode_base64(in.scratch)) return in.fail_expected(wanted, start);
    text = in.scratch;
  }
  // Passing `bytes` skips the UTF-8 check, which read_json_string has already made.
  return builder.copy_string(FieldType::bytes, text, start, value);
}

}  // namespace

bool take_json_number(TextCursor& in) {
  JsonNumber number;
  return take_bare_number(in, number);
}

bool read_json_scalar(MessageBuilder& builder, ParsedScalar& scalar) {
  TextCursor& in = builder.in;
  const FieldType type = builder.top().field->type;
  switch (type) {
    case FieldType::string:
    case FieldType::bytes: return read_json_text(builder, type, scalar.value);
    case FieldType::float32:
    case FieldType::float64: return read_json_float(in, type, scalar.value.bits);
    case FieldType::enumeration: return read_json_enum(builder, scalar);
    case FieldType::boolean:
      scalar.value.bits = in.peek() == 't' ? 1 : 0;
      return take_json_word(in, in.peek() == 't' ? "true" : "false") ||
             in.fail_expected("true or false");
    default: return read_json_integer(in, type, scalar.value.bits);
  }
}

bool read_json_key(MessageBuilder& builder, AnyValue& key) {
  TextCursor& in = builder.in;
  const char* const start = in.at;
  const FieldType type = builder.top().field->key_type;
  std::string_view text;
  if (!read_json_name(in, text)) return false;
  if (type == FieldType::string) return builder.copy_string(FieldType::bytes, text, start, key);
  if (type == FieldType::boolean) {
    key.bits = text == "true" ? 1 : 0;
    return text == "true" || text == "false" || in.fail_expected(R"("true" or "false")", start);
  }
  JsonNumber number;
  if (!is_json_number(text, number)) return in.fail_expected("an integer as the key", start);
  return to_integer(in, type, number, start, key.bits);
}

}  // namespace profwire::detail::textual
