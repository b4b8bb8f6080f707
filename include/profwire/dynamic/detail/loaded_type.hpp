// One message or enum of a FileDescriptorSet, and the features that say how its fields are written.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include <profwire/dynamic/detail/descriptor_proto.hpp>
#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail::loading {

// What google.protobuf.FeatureSet says, with proto2's values as the defaults. proto2 and proto3 are
// treated as two more editions.
struct EditionFeatures {
  bool implicit_presence = false;
  bool required = false;
  bool closed_enums = true;
  bool packed = false;
  bool checks_utf8 = false;
  bool delimited = false;

  // Overrides those that `given` sets. False if it has a value that no edition defines. A message
  // or a oneof can set none of them, so a field or an enum inherits straight from its file.
  bool override_with(const FeatureSet& given) {
    return choose(given.enum_type, 2, 1, closed_enums) &&
           choose(given.repeated_field_encoding, 1, 2, packed) &&
           choose(given.utf8_validation, 2, 3, checks_utf8) &&
           choose(given.message_encoding, 2, 1, delimited) && choose_presence(given.field_presence);
  }

 private:
  // `on` and `off` are numbers of the feature's enum in descriptor.proto.
  static bool choose(Optional<std::int32_t> given, std::int32_t on, std::int32_t off, bool& flag) {
    if (!given.has_value()) return true;
    flag = *given == on;
    return flag || *given == off;
  }

  bool choose_presence(Optional<std::int32_t> given) {
    constexpr std::int32_t is_explicit = 1;
    constexpr std::int32_t is_implicit = 2;
    constexpr std::int32_t is_required = 3;
    if (!given.has_value()) return true;
    implicit_presence = *given == is_implicit;
    required = *given == is_required;
    return implicit_presence || required || *given == is_explicit;
  }
};

struct LoadedType {
  const FileProto* file = nullptr;
  EditionFeatures features;      // the file's
  std::vector<TableCell> cells;  // the table, which has its place before it is written

  // For a message.
  const MessageProto* message_proto = nullptr;
  std::vector<FieldDescriptor> fields;
  MessageDescriptor message{MessageTable(nullptr), {}, {}, {}, nullptr};

  // For an enum.
  const EnumProto* enum_proto = nullptr;
  std::vector<EnumValue> values;
  EnumDescriptor enumeration{};

  bool is_message() const { return message_proto != nullptr; }
  bool is_map_entry() const { return is_message() && *message_proto->options->map_entry; }
};

// By full name. Types point at each other and at their keys, and a std::map moves neither.
using LoadedTypes = std::map<std::string, LoadedType, std::less<>>;

}  // namespace profwire::detail::loading
