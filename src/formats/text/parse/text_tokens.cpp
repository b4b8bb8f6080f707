#include "formats/text/parse/text_tokens.hpp"

#include <algorithm>

#include "formats/text/common/floats.hpp"

namespace profwire::detail::textual {
namespace {

// Reads the escape at in.at, and appends its value to in.scratch.
bool read_text_escape(TextCursor& in, const char* quote) {
  const char* const backslash = in.at++;
  std::uint32_t value = 0;
  if (in.take_digits(8, 1, 3, value)) {
    in.scratch += static_cast<char>(value);
  } else if (in.take('x')) {
    if (!in.take_digits(16, 1, 2, value)) return in.fail_escape(quote, backslash);
    in.scratch += static_cast<char>(value);
  } else if (in.take('u') || in.take('U')) {
    const int digits = backslash[1] == 'u' ? 4 : 8;
    if (!in.take_digits(16, digits, digits, value) || value > last_code_point) {
      return in.fail_escape(quote, backslash);
    }
    append_utf8(in.scratch, in.take_surrogate_pair(value));
  } else {
    const std::size_t found = std::string_view("abfnrtv\\?'\"").find(in.peek());
    if (found == std::string_view::npos) return in.fail_escape(quote, backslash);
    in.scratch += "\a\b\f\n\r\t\v\\?'\""[found];
    ++in.at;
  }
  return true;
}

bool at_text_string(const TextCursor& in) { return in.peek() == '"' || in.peek() == '\''; }

// Reads one quoted string, and appends its value to in.scratch.
bool append_text_string(TextCursor& in) {
  const char* const quote = in.at++;
  while (!take_text_symbol(in, *quote)) {
    if (in.at_end() || *in.at == '\n') return in.fail_unclosed_string(quote);
    if (*in.at == '\0') return in.fail(StatusCode::malformed, in.at, "a NUL byte is written \\0");
    if (*in.at == '\\') {
      if (!read_text_escape(in, quote)) return false;
    } else {
      const char* const run = in.at;
      in.at = find_special(run + 1, in.end, *quote);
      in.scratch += between(run, in.at);
    }
  }
  return true;
}

// Reads a string value. Adjacent strings are joined, as in C. `text` is valid until the next call.
bool read_text_string(TextCursor& in, std::string_view& text) {
  if (!at_text_string(in)) return in.fail_expected("a string in quotes");
  const char* const quote = in.at;
  in.at = find_special(quote + 1, in.end, *quote);
  text = between(quote + 1, in.at);
  if (take_text_symbol(in, *quote) && !at_text_string(in)) return true;

  // The value has an escape, a special byte or several parts, so read it again into the scratch
  // buffer.
  in.at = quote;
  in.scratch.clear();
  while (at_text_string(in)) {
    if (!append_text_string(in)) return false;
  }
  text = in.scratch;
  return true;
}

// A number may not run into a word or into another number.
bool ends_text_number(const TextCursor& in) {
  return !is_word_character(in.peek()) && in.peek() != '.';
}

// Takes an integer with no sign: decimal, hexadecimal after 0x, or octal after 0. Returns false,
// and records no error, if none is next. `fits` tells whether it fits in 64 bits.
bool take_text_magnitude(TextCursor& in, std::uint64_t& magnitude, bool& fits) {
  unsigned base = in.peek() == '0' ? 8 : 10;
  if (base == 8 && in.end - in.at > 1 && to_upper(in.at[1]) == 'X') {
    base = 16;
    in.at += 2;
  }
  const std::string_view digits = between(in.at, skip_digits(in.at, in.end, base));
  in.at += digits.size();
  magnitude = 0;
  fits = true;
  for (const char c : digits) fits = append_digit(magnitude, base, digit_value(c)) && fits;
  return !digits.empty() && ends_text_number(in);
}

bool read_text_integer(TextCursor& in, FieldType type, std::uint64_t& bits) {
  const char* const start = in.at;
  const bool negative = take_text_symbol(in, '-');
  std::uint64_t magnitude = 0;
  bool fits = true;
  if (!take_text_magnitude(in, magnitude, fits)) {
    const bool looks_decimal = start != in.end && *start == '0' && is_digit(in.peek());
    return in.fail_expected(looks_decimal ? "octal digits after a leading 0" : "an integer",
                            in.at_end() ? in.end : start);
  }
  const bool is_unsigned =
      stored_as(type) == FieldType::uint32 || stored_as(type) == FieldType::uint64;
  if (!fits || (negative && is_unsigned) || !fit_integer(type, negative, magnitude, bits)) {
    return in.fail_range(type, start);
  }
  return true;
}

bool equals_in_capitals(std::string_view word, std::string_view capitals) {
  const auto same = [](char c, char capital) { return to_upper(c) == capital; };
  return std::equal(word.begin(), word.end(), capitals.begin(), capitals.end(), same);
}

bool read_text_float(TextCursor& in, FieldType type, std::uint64_t& bits) {
  const char* const start = in.at;
  const bool negative = take_text_symbol(in, '-');
  std::uint64_t magnitude = infinity_bits(type);
  if (is_letter(in.peek())) {
    const std::string_view word = in.take_word();
    if (equals_in_capitals(word, "NAN")) {
      magnitude = nan_bits(type);
    } else if (!equals_in_capitals(word, "INF") && !equals_in_capitals(word, "INFINITY")) {
      return in.fail_expected("a number", start);
    }
  } else {
    const Decimal number = scan_decimal(in.at, in.end);
    in.at += number.text.size();
    if (!number.complete) return in.fail_expected("a number", in.at_end() ? in.end : start);
    if (to_upper(in.peek()) == 'F') ++in.at;
    const bool looks_octal = number.whole.size() > 1 && number.whole[0] == '0';
    if (looks_octal || !ends_text_number(in)) return in.fail_expected("a decimal number", start);
    magnitude = nearest_bits(type, number);
  }
  bits = sign_bit(type, negative) | magnitude;
  return true;
}

bool read_text_bool(TextCursor& in, std::uint64_t& bits) {
  const char* const start = in.at;
  bool valid = false;
  if (is_digit(in.peek())) {
    valid = take_text_magnitude(in, bits, valid) && valid && bits <= 1;
  } else {
    const std::string_view word = in.take_word();
    bits = word == "true" || word == "True" || word == "t" ? 1 : 0;
    valid = bits == 1 || word == "false" || word == "False" || word == "f";
  }
  return valid || in.fail_expected("true or false", start);
}

bool read_text_enum(MessageBuilder& builder, ParsedScalar& scalar) {
  TextCursor& in = builder.in;
  const char* const start = in.at;
  if (is_digit(in.peek()) || in.peek() == '-') {
    return read_text_integer(in, FieldType::int32, scalar.value.bits) &&
           builder.check_enum_number(start, scalar);
  }
  const std::string_view name = in.take_word();
  if (name.empty()) return in.fail_expected("an enum's name or number");
  return builder.find_enum(name, start, scalar);
}

}  // namespace

bool read_text_name(TextCursor& in, char closer, std::string_view& name) {
  const char* const start = in.at;
  name = in.take_word();
  if (name.empty()) {
    if (!take_text_symbol(in, '[')) {
      if (closer == 0) return in.fail_expected("a field name");
      return in.fail_expected(closer == '}' ? "a field name or \"}\"" : "a field name or \">\"");
    }
    do {
      if (in.take_word().empty()) return in.fail_expected("a field name", start);
      skip_text_space(in);
    } while (take_text_symbol(in, '.') || take_text_symbol(in, '/'));
    if (!in.take(']')) return in.fail_expected("\"]\"");
    name = between(start, in.at);
  }
  if (in.at_end()) return in.fail(StatusCode::truncated, start, "input is cut off in a field name");
  skip_text_space(in);
  return true;
}

bool read_text_scalar(MessageBuilder& builder, FieldType type, ParsedScalar& scalar) {
  TextCursor& in = builder.in;
  const char* const start = in.at;
  std::string_view text;
  bool ok = false;
  switch (type) {
    case FieldType::string:
    case FieldType::bytes:
      return read_text_string(in, text) && builder.copy_string(type, text, start, scalar.value);
    case FieldType::float32:
    case FieldType::float64: ok = read_text_float(in, type, scalar.value.bits); break;
    case FieldType::boolean: ok = read_text_bool(in, scalar.value.bits); break;
    case FieldType::enumeration: ok = read_text_enum(builder, scalar); break;
    default: ok = read_text_integer(in, type, scalar.value.bits);
  }
  skip_text_space(in);
  return ok;
}

bool skip_text_scalar(TextCursor& in) {
  std::string_view text;
  if (at_text_string(in)) return read_text_string(in, text);
  const char* const start = in.at;
  const bool negative = take_text_symbol(in, '-');
  std::uint64_t bits = 0;
  bool fits = true;
  const bool is_name = !negative && !is_digit(in.peek()) && !in.take_word().empty();
  if (!is_name && !take_text_magnitude(in, bits, fits)) {
    in.at = start;
    if (!read_text_float(in, FieldType::float64, bits)) return in.fail_expected("a value", start);
  }
  skip_text_space(in);
  return true;
}

}  // namespace profwire::detail::textual
