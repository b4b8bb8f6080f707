#include "formats/declaration/spelling.hpp"

#include <profwire/dynamic/detail/resolver.hpp>

#include "formats/common/phrases.hpp"

namespace profwire::detail::declaration {
namespace {

std::string proto_type(FieldType type) {
  // In the order of their numbers.
  constexpr const char* names[] = {
      "",        "double",   "float",    "int64",  "uint64",  "int32", "fixed64",
      "fixed32", "bool",     "string",   "group",  "message", "bytes", "uint32",
      "enum",    "sfixed32", "sfixed64", "sint32", "sint64",
  };
  return names[static_cast<std::size_t>(type)];
}

std::string cpp_type(FieldType type, std::string_view full_name) {
  std::string name;
  for (const char c : full_name) name += c == '.' ? "::" : std::string(1, c);
  if (type == FieldType::message || type == FieldType::enumeration) return name;
  const FieldType stored = stored_as(type);
  if (stored == FieldType::string) return "Str";
  const bool is_keyword =
      stored == FieldType::boolean || stored == FieldType::float32 || stored == FieldType::float64;
  return is_keyword ? proto_type(stored) : "std::" + proto_type(stored) + "_t";
}

// Whether a list of numbers is written otherwise than `syntax` does by itself.
bool needs_packing_option(const FieldDescriptor& field, Syntax syntax) {
  return field.shape == Shape::repeated && field.holds_numbers() &&
         field.packed != (syntax == Syntax::proto3);
}

}  // namespace

// The set holds only the default of a string without its escapes.
std::string default_text(FieldType type, std::string_view text) {
  if (type == FieldType::string) return quoted_excerpt(text);
  const std::string quoted = loading::in_quotes(text);
  return type == FieldType::bytes ? quoted : quoted.substr(1, quoted.size() - 2);
}

std::string short_name(std::string_view full_name) {
  return std::string(full_name.substr(full_name.rfind('.') + 1));
}

std::string_view held_type_name(const FieldDescriptor& field) {
  if (field.type == FieldType::message) return field.message_type().full_name;
  return field.enum_type != nullptr ? field.enum_type->full_name : "";
}

std::string proto_line(const FieldDescriptor& field, const loading::FieldProto& proto,
                       Syntax syntax) {
  std::string line(held_type_name(field));
  if (line.empty()) line = proto_type(field.type);
  if (field.shape == Shape::map) {
    line = "map<" + proto_type(field.key_type) + ", " + line + ">";
  } else if (field.shape == Shape::repeated) {
    line = "repeated " + line;
  } else if (field.required) {
    line = "required " + line;
  } else if (field.shape == Shape::optional ||
             (field.shape == Shape::box && syntax == Syntax::proto2)) {
    line = "optional " + line;
  }
  line.append(" ").append(field.name);
  if (needs_packing_option(field, syntax)) {
    line += field.packed ? " [packed = true]" : " [packed = false]";
  } else if (proto.default_value.has_value()) {
    line += " [default = " + default_text(field.type, *proto.default_value) + "]";
  }
  return line;
}

std::string field_options(const FieldDescriptor& field, Syntax syntax) {
  std::string options;
  if (stored_as(field.key_type) != field.key_type) {
    options += ", as::key_" + proto_type(field.key_type);
  }
  if (stored_as(field.type) != field.type) options += ", as::" + proto_type(field.type);
  if (field.required) options += ", as::required";
  if (needs_packing_option(field, syntax))
    options += field.packed ? ", as::packed" : ", as::unpacked";
  return options;
}

std::string default_argument(const FieldDescriptor& field, const loading::FieldProto& proto) {
  std::string_view text = *proto.default_value;
  if (const EnumDescriptor* const type = field.enum_type) {
    if (text.empty() && type->values[0].number != 0) text = type->values[0].name;
  }
  if (text.empty()) return "";
  if (!field.holds_numbers() || field.type == FieldType::float32 ||
      field.type == FieldType::float64) {
    return ", &default_" + std::string(field.name);
  }
  // A plain decimal literal cannot hold these.
  if (text == "-9223372036854775808") return ", INT64_MIN";
  if (stored_as(field.type) == FieldType::uint64)
    return ", " + default_text(field.type, text) + 'U';
  const std::string scope =
      field.enum_type != nullptr ? cpp_type(field.type, held_type_name(field)) + "::" : "";
  return ", " + scope + default_text(field.type, text);
}

std::string member_type(const FieldDescriptor& field, std::string_view type_name,
                        const std::string& default_argument) {
  std::string value = cpp_type(field.type, type_name);
  if (field.shape == Shape::map) return "Map<" + cpp_type(field.key_type, "") + ", " + value + ">";
  if (field.shape == Shape::repeated) return "Repeated<" + value + ">";
  if (field.type == FieldType::message) value = "Box<" + value + ">";
  if (field.shape == Shape::optional) return "Optional<" + value + default_argument + ">";
  if (field.shape != Shape::oneof) return value;
  return "Case<" + std::to_string(field.number) + ", " + value + default_argument + ">";
}

}  // namespace profwire::detail::declaration
