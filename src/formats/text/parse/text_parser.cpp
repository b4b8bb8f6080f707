// Parses the text format, as `protoc --encode` does.
#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include "formats/text/common/floats.hpp"
#include "formats/text/parse/parser.hpp"

namespace profwire::detail {
namespace textual {
namespace {

// Converts an integer with no sign: decimal, hexadecimal after 0x, or octal after 0.
std::errc to_magnitude(std::string_view text, std::uint64_t& magnitude) {
  const char* const end = text.data() + text.size();
  const int base = text.size() < 2 || text[0] != '0' ? 10 : (to_upper(text[1]) == 'X' ? 16 : 8);
  const auto [stop, error] =
      std::from_chars(text.data() + (base == 16 ? 2 : 0), end, magnitude, base);
  return stop == end ? error : std::errc::invalid_argument;
}

// Converts a float with no sign, and returns whether it is one.
bool to_float(std::string_view text, FieldType type, std::uint64_t& bits) {
  const Decimal number = scan_decimal(text.data(), text.data() + text.size());
  if (!number.complete) {
    std::string name(text);
    std::transform(name.begin(), name.end(), name.begin(), to_upper);
    bits = name == "NAN" ? float_layout(type).plain_nan : float_layout(type).infinity;
    return name == "NAN" || name == "INF" || name == "INFINITY";
  }
  bits = nearest_bits(type, number);
  const std::string_view suffix = text.substr(number.text.size());
  const bool looks_octal = number.whole.size() > 1 && number.whole[0] == '0';
  return !looks_octal && (suffix.empty() || suffix == "f" || suffix == "F");
}

bool to_bool(std::string_view text, std::uint64_t& bits) {
  bits = text == "true" || text == "True" || text == "t" ? 1 : 0;
  return bits == 1 || text == "false" || text == "False" || text == "f" ||
         (to_magnitude(text, bits) == std::errc() && bits <= 1);
}

bool is_name(std::string_view text) {
  return !text.empty() && !is_digit(text[0]) &&
         std::all_of(text.begin(), text.end(), is_word_character);
}

class TextParser final : public Parser {
 public:
  using Parser::Parser;

 private:
  // An entry's key and value may come in either order. The key is kept in the block that has the
  // map.
  struct Entry {
    ParsedValue value;
    bool has_value = false;
    bool is_in_map = false;  // the value is a message that came after its key
  };

  // Reads a field's name or number, or an extension's name with its brackets.
  bool read_name(char closer, std::string_view& name) {
    const char* const start = in.at;
    name = in.take_while<is_word_character>();
    if (name.empty() && in.take('[')) {
      do {
        if (!read_bare(name)) return false;
      } while (!name.empty() && in.take('/'));
      if (name.empty() || in.peek() != ']') return in.fail_expected(R"(a name and "]")");
      name = between(start, ++in.at);
    }
    if (name.empty()) {
      return in.fail_expected(closer == 0 ? "a field name"
                                          : "a field name or " + std::string{'"', closer, '"'});
    }
    if (in.at_end())
      return in.fail(start, "input is cut off in a field name", StatusCode::truncated);
    in.skip_space();
    return true;
  }

  bool read_field(Block& block) override {
    const char* const start = in.at;
    std::string_view name;
    if (!read_name(block.closer, name)) return false;
    if (block.is_entry && (name == "key" || name == "value")) return read_entry_part(name, start);
    if (!block.find_field([name](const FieldDescriptor& field) { return field.name == name; })) {
      if (!ignore_field(block, name, start)) return false;
      if (in.peek() != '{' && in.peek() != '<' && in.peek() != '[' && !in.read(':')) return false;
      return begin_values(block, in.take('[') ? ']' : '\0');
    }
    const FieldDescriptor& field = *block.field;
    if (field.is_singular() && field.count(block.message) != 0) return fail_twice(name, start);
    // The colon is optional before a block.
    return check_oneof(block, start) &&
           (in.take(':') || field.levels_to_value() != 0 || in.read(':')) &&
           begin_values(block, !field.is_singular() && in.take('[') ? ']' : '\0');
  }

  // Takes { or <, and sets the bracket that matches it.
  bool take_opener(char& closer) {
    closer = in.peek() == '<' ? '>' : '}';
    return in.take('{') || in.take('<');
  }

  bool read_value(Block& block) override {
    const char* const start = in.at;
    const FieldDescriptor* const field = block.field;
    char closer = 0;
    if (field == nullptr) return take_opener(closer) ? open_block(closer, start) : skip_scalar();
    if (field->levels_to_value() == 0) {
      ParsedValue value;
      return read_scalar(*field, field->type, value) && put(block, value, start);
    }
    if (!take_opener(closer)) return in.read('{');
    if (field->shape != Shape::map) return open_message(block, closer, start);
    block.key = {};
    entries_.emplace_back();
    if (!open_block(closer, start)) return false;
    blocks.back().is_entry = true;
    return true;
  }

  // `type` is that of the field's values, or of its keys.
  bool read_scalar(const FieldDescriptor& field, FieldType type, ParsedValue& value) {
    const char* const start = in.at;
    std::string_view text;
    if (type == FieldType::string || type == FieldType::bytes) {
      if (!in.at_string()) return in.fail_expected("a string in quotes");
      if (!in.read_string(text)) return false;
      if (type == FieldType::string && field.checks_utf8() && !is_valid_utf8(text)) {
        return in.fail(start, to_string(StatusCode::invalid_utf8), StatusCode::invalid_utf8);
      }
      return set_string(text, start, value);
    }
    const bool negative = in.take('-');
    if (!read_bare(text)) return false;
    if (type == FieldType::float32 || type == FieldType::float64) {
      if (!to_float(text, type, value.bits)) return in.fail_expected("a number", start);
      if (negative) value.bits |= float_layout(type).sign;
      return true;
    }
    if (type == FieldType::boolean) {
      return (!negative && to_bool(text, value.bits)) || in.fail_expected("true or false", start);
    }
    const bool is_enum = type == FieldType::enumeration;
    if (is_enum && !negative && is_name(text))
      return set_enum(*field.enum_type, text, start, value);
    std::uint64_t magnitude = 0;
    const std::errc error = to_magnitude(text, magnitude);
    if (error == std::errc::invalid_argument) {
      return in.fail_expected(is_enum ? "an enum's name or number" : "an integer", start);
    }
    if (error != std::errc() || (negative && !type_traits.is_signed(type))) {
      return fail_range(type, start);
    }
    return set_integer(field, type, negative, magnitude, start, value);
  }

  bool skip_scalar() {
    const char* const start = in.at;
    std::string_view text;
    if (in.at_string()) return in.read_string(text);
    const bool negative = in.take('-');
    std::uint64_t bits = 0;
    return read_bare(text) &&
           ((!negative && is_name(text)) ||
            to_magnitude(text, bits) != std::errc::invalid_argument ||
            to_float(text, FieldType::float64, bits) || in.fail_expected("a value", start));
  }

  bool read_entry_part(std::string_view name, const char* name_start) {
    Block& owner = blocks[blocks.size() - 2];
    const FieldDescriptor& map = *owner.field;
    Entry& entry = entries_.back();
    // protoc refuses a part that is given twice. In proto3 a zero leaves it unset, though.
    const auto counts = [&](const AnyValue& value) {
      return owner.type->syntax == Syntax::proto2 || value.bits != 0 || !value.text.empty();
    };
    const bool key_is_final = owner.has_key && counts(owner.key);
    const bool holds_messages = map.type == FieldType::message;
    if (name == "key" ? key_is_final : entry.has_value && (holds_messages || counts(entry.value))) {
      return fail_twice(name, name_start);
    }
    blocks.back().in_value = true;
    if (name == "key") {
      ParsedValue key;
      owner.has_key = in.read(':') && read_scalar(map, map.key_type, key);
      owner.key = static_cast<const AnyValue&>(key);
      return owner.has_key;
    }
    entry = {{}, true, holds_messages && key_is_final};
    if (!holds_messages) return in.read(':') && read_scalar(map, map.type, entry.value);
    in.take(':');
    const char* const start = in.at;
    char closer = 0;
    if (!take_opener(closer)) return in.read('{');
    if (entry.is_in_map) return open_message(owner, closer, start);
    entry.value.message = map.message_type().create(arena);
    if (entry.value.message == nullptr) return fail_to_allocate(start);
    return open_message(owner, closer, start, entry.value.message);
  }

  bool close_block() override {
    if (!blocks.back().is_entry) return Parser::close_block();
    const char* const start = blocks.back().start;
    Entry entry = entries_.back();
    entries_.pop_back();
    blocks.pop_back();
    Block& owner = blocks.back();
    owner.has_key = true;  // A key that was left out is zero.
    if (entry.is_in_map) return true;
    if (owner.field->type != FieldType::message) return put(owner, entry.value, start);
    // A value that was left out is an empty message, which may lack a required field.
    if (!entry.has_value) return open_message(owner, 0, start) && Parser::close_block();
    ParsedValue placed;
    if (!put(owner, placed, start)) return false;
    copy_bytes(placed.message, entry.value.message, owner.field->message_type().size());
    return true;
  }

  std::vector<Entry> entries_;  // one for each block that is an entry
};

}  // namespace
}  // namespace textual

ParseResult parse_text(std::string_view text, const MessageDescriptor& type, void* message,
                       Arena& arena, const ParseOptions& options) {
  return textual::TextParser(/*is_json=*/false, arena, options).run(text, type, message);
}

}  // namespace profwire::detail
