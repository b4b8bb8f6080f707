// The part of google/protobuf/descriptor.proto that says how messages are written. Its enums are
// held as numbers, so that a value from a later release can be named in an error.
#pragma once

#include <profwire/fields/declare.hpp>

namespace profwire::detail::loading {

struct FeatureSet {
  Optional<std::int32_t> field_presence;
  Optional<std::int32_t> enum_type;
  Optional<std::int32_t> repeated_field_encoding;
  Optional<std::int32_t> utf8_validation;
  Optional<std::int32_t> message_encoding;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FeatureSet>) {
  return proto2("google.protobuf.FeatureSet",
                field<1, &FeatureSet::field_presence>("field_presence"),
                field<2, &FeatureSet::enum_type>("enum_type"),
                field<3, &FeatureSet::repeated_field_encoding>("repeated_field_encoding"),
                field<4, &FeatureSet::utf8_validation>("utf8_validation"),
                field<5, &FeatureSet::message_encoding>("message_encoding"));
}

// FileOptions or EnumOptions, which differ here only in the number of their features.
template <std::uint32_t Number>
struct Options {
  Box<FeatureSet> features;
  UnknownFields unknown_fields;
};

template <std::uint32_t Number>
constexpr auto describe(Type<Options<Number>>) {
  return proto2("Options", field<Number, &Options<Number>::features>("features"));
}

struct FieldOptions {
  Optional<bool> packed;
  Box<FeatureSet> features;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FieldOptions>) {
  return proto2("google.protobuf.FieldOptions",
                field<2, &FieldOptions::packed>("packed"),
                field<21, &FieldOptions::features>("features"));
}

struct FieldProto {
  static constexpr std::int32_t label_optional = 1;
  static constexpr std::int32_t label_required = 2;
  static constexpr std::int32_t label_repeated = 3;
  static constexpr std::int32_t type_group = 10;  // the other types are those of FieldType

  Optional<Str> name;
  Optional<std::int32_t> number;
  Optional<std::int32_t, label_optional> label;
  Optional<std::int32_t> type;
  Optional<Str> type_name;
  Optional<Str> default_value;
  Box<FieldOptions> options;
  Optional<std::int32_t> oneof_index;
  Optional<Str> json_name;
  Optional<bool> proto3_optional;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FieldProto>) {
  return proto2("google.protobuf.FieldDescriptorProto",
                field<1, &FieldProto::name>("name"),
                field<3, &FieldProto::number>("number"),
                field<4, &FieldProto::label>("label"),
                field<5, &FieldProto::type>("type"),
                field<6, &FieldProto::type_name>("type_name"),
                field<7, &FieldProto::default_value>("default_value"),
                field<8, &FieldProto::options>("options"),
                field<9, &FieldProto::oneof_index>("oneof_index"),
                field<10, &FieldProto::json_name>("json_name"),
                field<17, &FieldProto::proto3_optional>("proto3_optional"));
}

struct OneofProto {
  Optional<Str> name;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OneofProto>) {
  return proto2("google.protobuf.OneofDescriptorProto", field<1, &OneofProto::name>("name"));
}

struct EnumValueProto {
  Optional<Str> name;
  Optional<std::int32_t> number;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<EnumValueProto>) {
  return proto2("google.protobuf.EnumValueDescriptorProto",
                field<1, &EnumValueProto::name>("name"),
                field<2, &EnumValueProto::number>("number"));
}

struct EnumProto {
  Optional<Str> name;
  Repeated<EnumValueProto> values;
  Box<Options<7>> options;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<EnumProto>) {
  return proto2("google.protobuf.EnumDescriptorProto",
                field<1, &EnumProto::name>("name"),
                field<2, &EnumProto::values>("value"),
                field<3, &EnumProto::options>("options"));
}

struct MessageOptions {
  Optional<bool> map_entry;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<MessageOptions>) {
  return proto2("google.protobuf.MessageOptions",
                field<7, &MessageOptions::map_entry>("map_entry"));
}

struct MessageProto {
  Optional<Str> name;
  Repeated<FieldProto> fields;
  Repeated<MessageProto> messages;
  Repeated<EnumProto> enums;
  Box<MessageOptions> options;
  Repeated<OneofProto> oneofs;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<MessageProto>) {
  return proto2("google.protobuf.DescriptorProto",
                field<1, &MessageProto::name>("name"),
                field<2, &MessageProto::fields>("field"),
                field<3, &MessageProto::messages>("nested_type"),
                field<4, &MessageProto::enums>("enum_type"),
                field<7, &MessageProto::options>("options"),
                field<8, &MessageProto::oneofs>("oneof_decl"));
}

struct FileProto {
  static constexpr std::int32_t edition_2023 = 1000;
  static constexpr std::int32_t edition_2024 = 1001;
  static constexpr std::int32_t edition_2026 = 1002;

  Optional<Str> name;
  Optional<Str> package;
  Repeated<MessageProto> messages;
  Repeated<EnumProto> enums;
  Box<Options<50>> options;
  Optional<Str> syntax;
  Optional<std::int32_t> edition;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FileProto>) {
  return proto2("google.protobuf.FileDescriptorProto",
                field<1, &FileProto::name>("name"),
                field<2, &FileProto::package>("package"),
                field<4, &FileProto::messages>("message_type"),
                field<5, &FileProto::enums>("enum_type"),
                field<8, &FileProto::options>("options"),
                field<12, &FileProto::syntax>("syntax"),
                field<14, &FileProto::edition>("edition"));
}

struct FileSet {
  Repeated<FileProto> files;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<FileSet>) {
  return proto2("google.protobuf.FileDescriptorSet", field<1, &FileSet::files>("file"));
}

}  // namespace profwire::detail::loading
