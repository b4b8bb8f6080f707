// How a field is spelled in a .proto file, and in a C++ declaration.
#pragma once

#include <string>
#include <string_view>

#include <profwire/dynamic/detail/resolver.hpp>

#include "formats/common/field_path.hpp"
#include "formats/common/phrases.hpp"

namespace profwire::detail::declaration {

inline std::string cpp_type(FieldType type, std::string_view full_name) {
  std::string name;
  for (const char c : full_name) name += c == '.' ? "::" : std::string(1, c);
  if (type == FieldType::message || type == FieldType::enumeration) return name;
  const FieldType stored = stored_as(type);
  if (stored == FieldType::string) return "Str";
  const bool is_keyword =
      stored == FieldType::boolean || stored == FieldType::float32 || stored == FieldType::float64;
  return is_keyword ? proto_type_name(stored) : "std::" + proto_type_name(stored) + "_t";
}

// A default as the .proto has it. The set holds that of a string without its escapes.
inline std::string default_text(FieldType type, std::string_view text) {
  if (type == FieldType::string) return quoted_excerpt(text);
  const std::string quoted = loading::in_quotes(text);
  return type == FieldType::bytes ? quoted : quoted.substr(1, quoted.size() - 2);
}

// "Report" for "acme.Report".
inline std::string short_name(std::string_view full_name) {
  return std::string(full_name.substr(full_name.rfind('.') + 1));
}

// The full name of the field's message or enum, or nothing if it has neither.
inline std::string_view held_type_name(const FieldDescriptor& field) {
  if (field.type == FieldType::message) return field.message_type().full_name;
  return field.enum_type != nullptr ? field.enum_type->full_name : "";
}

// Such as `repeated sint32 offsets`.
inline std::string proto_line(const FieldDescriptor& field) {
  std::string type(held_type_name(field));
  if (type.empty()) type = proto_type_name(field.type);
  if (field.shape == Shape::map)
    type = "map<" + proto_type_name(field.key_type) + ", " + type + '>';
  if (field.shape == Shape::repeated) type = "repeated " + type;
  if (field.required || field.shape == Shape::optional) {
    type = (field.required ? "required " : "optional ") + type;
  }
  return type + ' ' + std::string(field.name);
}

// What follows the member in field<>, such as ", as::sint32, as::packed".
inline std::string field_options(const FieldDescriptor& field, Syntax syntax) {
  std::string options;
  if (stored_as(field.key_type) != field.key_type) {
    options += ", as::key_" + proto_type_name(field.key_type);
  }
  if (stored_as(field.type) != field.type) options += ", as::" + proto_type_name(field.type);
  if (field.required) options += ", as::required";
  if (field.shape == Shape::repeated && field.holds_numbers() &&
      field.packed != (syntax == Syntax::proto3)) {
    options += field.packed ? ", as::packed" : ", as::unpacked";
  }
  return options;
}

// The template argument that gives the field the default `text`, with the comma before it.
inline std::string default_argument(const FieldDescriptor& field, std::string_view text) {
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
  const std::string scope =
      field.enum_type != nullptr ? cpp_type(field.type, held_type_name(field)) + "::" : "";
  const char* const suffix = stored_as(field.type) == FieldType::uint64 ? "U" : "";
  return ", " + scope + default_text(field.type, text) + suffix;
}

// Such as "Optional<std::int32_t, 3>". `type_name` stands for held_type_name().
inline std::string member_type(const FieldDescriptor& field, std::string_view type_name,
                               const std::string& default_argument = "") {
  std::string value = cpp_type(field.type, type_name);
  if (field.shape == Shape::map) return "Map<" + cpp_type(field.key_type, "") + ", " + value + ">";
  if (field.shape == Shape::repeated) return "Repeated<" + value + ">";
  if (field.type == FieldType::message) value = "Box<" + value + ">";
  if (field.shape == Shape::optional) return "Optional<" + value + default_argument + ">";
  if (field.shape != Shape::oneof) return value;
  return "Case<" + std::to_string(field.number) + ", " + value + default_argument + ">";
}

}  // namespace profwire::detail::declaration
