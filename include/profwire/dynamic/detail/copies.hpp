// Sets that were joined each bring their own copy of a common import. This tells such a copy from
// another type of the same name. It compares only what the loader reads, since the rest depends on
// the program that made each set.
#pragma once

#include <profwire/dynamic/detail/loaded_type.hpp>

namespace profwire::detail::loading {

inline bool same(const EditionFeatures& a, const EditionFeatures& b) {
  return a.implicit_presence == b.implicit_presence && a.required == b.required &&
         a.closed_enums == b.closed_enums && a.packed == b.packed &&
         a.checks_utf8 == b.checks_utf8 && a.delimited == b.delimited;
}

inline bool same(const FeatureSet& a, const FeatureSet& b) {
  return a.field_presence == b.field_presence && a.enum_type == b.enum_type &&
         a.repeated_field_encoding == b.repeated_field_encoding &&
         a.utf8_validation == b.utf8_validation && a.message_encoding == b.message_encoding;
}

inline bool same(const FieldProto& a, const FieldProto& b) {
  // protoc writes json_name for every field, and other programs only where the .proto file has it.
  if (a.json_name.has_value() && b.json_name.has_value() && a.json_name != b.json_name) {
    return false;
  }
  return a.name == b.name && a.number == b.number && *a.label == *b.label && a.type == b.type &&
         a.type_name == b.type_name && a.default_value == b.default_value &&
         a.oneof_index == b.oneof_index && *a.proto3_optional == *b.proto3_optional &&
         a.options->packed == b.options->packed && same(*a.options->features, *b.options->features);
}

inline bool same(const EnumValueProto& a, const EnumValueProto& b) {
  return a.name == b.name && *a.number == *b.number;
}

template <class Proto>
bool same(const Repeated<Proto>& a, const Repeated<Proto>& b) {
  bool all = a.size() == b.size();
  for (std::size_t i = 0; all && i != a.size(); ++i) all = same(a[i], b[i]);
  return all;
}

// Nested types are not compared here, but each in its turn.
inline bool is_copy(const LoadedType& a, const LoadedType& b) {
  if (a.file == b.file || a.is_message() != b.is_message() ||
      a.is_map_entry() != b.is_map_entry() || !same(a.features, b.features)) {
    return false;
  }
  if (a.is_message()) return same(a.message_proto->fields, b.message_proto->fields);
  return same(a.enum_proto->values, b.enum_proto->values) &&
         same(*a.enum_proto->options->features, *b.enum_proto->options->features);
}

}  // namespace profwire::detail::loading
