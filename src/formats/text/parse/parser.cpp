#include "formats/text/parse/parser.hpp"

#include <string>

#include <profwire/codec/options.hpp>

#include "formats/common/field_path.hpp"
#include "formats/common/lines.hpp"
#include "formats/common/phrases.hpp"
#include "formats/common/text_encoding.hpp"

std::string profwire::ParseResult::explanation() const {
  return ok() ? "" : detail::located(detail::at_line(line(), column()), field_path(), cause());
}

namespace profwire::detail::textual {

ParseResult Parser::run(std::string_view raw, const MessageDescriptor& type, void* message) {
  std::string converted;
  const Result<std::string_view> plain = to_plain_utf8(raw, converted);
  const std::string_view text = plain.ok() ? *plain : converted;
  in.at = text.data();
  in.end = text.data() + text.size();
  in.line_end = line_end_of(text);
  const std::size_t mark = arena.used();
  max_memory_ = memory_budget(options_.max_memory, text.size());
  const MemoryLimit limit(arena, max_memory_);
  if (is_unsupported_text(raw)) {
    in.fail(in.at, unsupported_text_cause);
  } else if (!plain.ok()) {
    in.fail(in.end, encoding_error_cause(plain.status()), plain.status().code());
  } else if (read_root(type, message)) {
    ParseResult result;
    Access::raw(result).ignored = ignored_;
    return result;
  }
  ParseResult result = failure(raw, text);
  zero_bytes(message, type.size());
  arena.rewind(mark);
  return result;
}

ParseResult Parser::failure(std::string_view raw, std::string_view text) const {
  PathBuilder path;
  std::uint32_t number = 0;
  for (const Block& block : blocks) {
    if (block.field == nullptr) continue;
    const FieldDescriptor& field = *block.field;
    number = field.number;
    if (block.has_key) {
      path.push_key(field, block.key);
    } else if (field.shape == Shape::repeated && block.in_value) {
      // An open submessage is already in its list, while a scalar that is being read is not yet.
      path.push(field.name, field.count(block.message) - (&block != &blocks.back() ? 1 : 0));
    } else {
      path.push(field.name);
    }
  }
  const std::string_view before = between(text.data(), in.error.at);
  const auto [line, column] = position_after(before, in.line_end);
  const Status status(in.error.code, raw_size(encoding_of(raw), before), number);
  ParseResult result;
  Access::raw(result) = {status, line, column, 0, path.to_string(), in.error.cause};
  return result;
}

bool Parser::read_root(const MessageDescriptor& type, void* message) {
  zero_bytes(message, type.size());
  blocks.reserve(6);
  blocks.push_back({&type, message, in.at, options_.max_depth, 0});
  in.skip_space();
  blocks[0].start = in.at;
  bool ok = begin_root();
  while (ok && !blocks.empty()) {
    Block& block = blocks.back();
    if (block.in_value) {
      ok = end_value(block);
    } else if (block.closer == 0 ? in.at_end() : in.take(block.closer)) {
      ok = close_block();
    } else {
      ok = read_field(block);
    }
  }
  return ok && (in.at_end() || in.fail_expected("nothing after the message"));
}

bool Parser::begin_values(Block& block, char list_closer) {
  block.list_closer = list_closer;
  block.in_value = true;
  return (list_closer != 0 && in.peek() == list_closer) || read_value(block);
}

// Goes on to the next value of a list, or else past the separator after the field.
bool Parser::end_value(Block& block) {
  block.in_value = block.has_key = false;
  if (block.list_closer != 0 && !in.take(block.list_closer)) {
    return in.read_comma(block.list_closer) && begin_values(block, block.list_closer);
  }
  block.field = nullptr;
  block.list_closer = 0;
  if (in.is_json) return in.peek() == block.closer || in.read_comma(block.closer);
  if (!in.take(';')) in.take(',');
  return true;
}

bool Parser::read_bare(std::string_view& text) {
  text = in.take_while<is_bare_character>();
  if (in.at_end() && (blocks.size() > 1 || blocks[0].closer != 0 || blocks[0].list_closer != 0)) {
    return in.fail(text.data(), "input is cut off at this value", StatusCode::truncated);
  }
  in.skip_space();
  return true;
}

bool Parser::open_block(char closer, const char* start, std::uint32_t levels) {
  const std::uint32_t depth_left = blocks.back().depth_left;
  if (levels > depth_left) {
    const std::string limit = " (" + std::to_string(options_.max_depth) + ')';
    return in.fail(start, to_string(StatusCode::too_deep) + limit, StatusCode::too_deep);
  }
  blocks.push_back({nullptr, nullptr, start, depth_left - levels, closer});
  return true;
}

bool Parser::open_message(Block& owner, char closer, const char* start, void* apart) {
  const FieldDescriptor& field = *owner.field;
  const std::uint32_t levels = blocks.back().is_entry ? 1 : field.levels_to_value();
  ParsedValue value;
  value.message = apart;
  // A message that is too deep is not added, and open_block() then fails.
  const bool is_added = apart == nullptr && levels <= blocks.back().depth_left;
  if ((is_added && !put(owner, value, start)) || !open_block(closer, start, levels)) return false;
  blocks.back().type = &field.message_type();
  blocks.back().message = value.message;
  return true;
}

bool Parser::close_block() {
  Block& block = blocks.back();
  if (block.type != nullptr && block.type->table.has_required() && !options_.allow_partial &&
      block.find_field([&](const FieldDescriptor& field) {
        return field.required && field.count(block.message) == 0;
      })) {
    const std::string field = "required field " + quoted_excerpt(block.field->name) + " of ";
    return in.fail(block.start,
                   field + std::string(block.type->full_name) + " is missing",
                   StatusCode::missing_required);
  }
  blocks.pop_back();
  return true;
}

bool Parser::put(const Block& block, ParsedValue& value, const char* start) {
  if (value.is_ignored) return true;
  const FieldDescriptor& field = *block.field;
  if (!field.put(block.message, arena, block.key, value)) return fail_to_allocate(start);
  // A later entry replaces an earlier one with its key, as in the binary form.
  if (field.shape == Shape::map && field.type == FieldType::message) {
    zero_bytes(value.message, field.message_type().size());
  }
  return true;
}

bool Parser::set_string(std::string_view text, const char* start, AnyValue& value) {
  if (text.empty()) return true;
  void* const copy = blocks[0].type->allocate(arena, text.size());
  if (copy == nullptr) return fail_to_allocate(start);
  copy_bytes(copy, text.data(), text.size());
  value.text = make_str(copy, text.size());
  return true;
}

bool Parser::set_integer(const FieldDescriptor& field, FieldType type, bool negative,
                         std::uint64_t magnitude, const char* start, ParsedValue& value) {
  std::uint64_t largest = type_traits.size(type) == 8 ? UINT64_MAX : UINT32_MAX;
  if (type_traits.is_signed(type)) {
    largest = largest / 2 + (negative ? 1 : 0);
  } else if (negative) {
    largest = 0;
  }
  if (magnitude > largest) return fail_range(type, start);
  value.bits = negative ? 0 - magnitude : magnitude;
  if (type != FieldType::enumeration || !field.enum_type->closed) return true;
  const auto number = static_cast<std::int32_t>(value.bits);
  return field.enum_type->find(number) != nullptr ||
         ignore_enum(*field.enum_type, std::to_string(number), start, value);
}

bool Parser::set_enum(const EnumDescriptor& type, std::string_view name, const char* start,
                      ParsedValue& value) {
  for (const EnumValue& listed : type.values) {
    if (listed.name != name) continue;
    value.bits = to_wire<FieldType::int32>(listed.number);
    return true;
  }
  return ignore_enum(type, quoted_excerpt(name), start, value);
}

bool Parser::ignore_enum(const EnumDescriptor& type, const std::string& shown, const char* start,
                         ParsedValue& value) {
  ++ignored_;
  value.is_ignored = true;
  return options_.ignore_unknown ||
         in.fail(start, std::string(type.full_name) + " has no value " + shown);
}

bool Parser::ignore_field(const Block& block, std::string_view name, const char* start) {
  // The fields inside an unknown value are not counted again.
  if (block.type != nullptr || block.is_entry) ++ignored_;
  if (options_.ignore_unknown) return true;
  const std::string shown = quoted_excerpt(name);
  if (block.type == nullptr) return in.fail(start, "a map's entry has no field " + shown);
  const std::string type(block.type->full_name);
  std::string cause = type + " has no field " + shown;
  if (is_digit(*start)) {
    cause = "field " + shown + " is given by number, as an unknown field of " + type +
            " is printed; only the binary form can carry one";
  } else if (*start == '[' && type == "google.protobuf.Any") {
    cause = "an expanded " + type + " is not read; give its type_url and value";
  } else if (*start == '[') {
    cause = shown + " is an extension, which only the binary form can carry";
  }
  return in.fail(start, cause);
}

bool Parser::check_oneof(const Block& block, const char* start) {
  if (block.field->shape != Shape::oneof) return true;
  for (const FieldDescriptor& other : block.type->fields) {
    if (other.offset != block.field->offset || other.count(block.message) == 0) continue;
    const std::string both =
        quoted_excerpt(block.field->name) + " and " + quoted_excerpt(other.name);
    return in.fail(start, both + " belong to one oneof, so only one may be given");
  }
  return true;
}

bool Parser::fail_twice(std::string_view name, const char* start) {
  return in.fail(start, quoted_excerpt(name) + " is given twice");
}

bool Parser::fail_range(FieldType type, const char* start) {
  const std::string shown = quoted_excerpt(in.token_at(start));
  return in.fail(start, shown + " is out of range for " + proto_type_name(type));
}

bool Parser::fail_to_allocate(const char* start) {
  const StatusCode code = MemoryLimit::failure(arena);
  std::string cause = to_string(code);
  if (code == StatusCode::memory_limit) cause += " (" + std::to_string(max_memory_) + " bytes)";
  return in.fail(start, cause, code);
}

}  // namespace profwire::detail::textual
