// The part of google/protobuf/descriptor.proto that says how messages are written. Each struct
// reads its members from the encoded message, by their field numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <profwire/wire/reader.hpp>

namespace profwire::detail::loading {

// The state of reading one set, which all of its messages share.
struct Reading {
  std::size_t memory_left;
  StatusCode fault = StatusCode::ok;
};

// One encoded message. Its functions may be called only while `reading` lives. Each passes over the
// message's own fields once, and a fault goes to `reading`.
struct Encoded {
  std::string_view bytes;
  Reading* reading;
  std::uint32_t depth_left = 100;

  template <class Message>
  std::vector<Message> list(std::uint32_t field) const {
    std::vector<Message> found;
    for_each(field, WireType::length_delimited, [&](const Reader& reader) {
      constexpr std::size_t size = 2 * sizeof(Message);  // a vector grows by doubling
      if (depth_left == 0) reading->fault = StatusCode::too_deep;
      if (reading->memory_left < size) reading->fault = StatusCode::memory_limit;
      if (reading->fault != StatusCode::ok) return;
      reading->memory_left -= size;
      found.push_back({Encoded{text_at(reader), reading, depth_left - 1}});
    });
    return found;
  }

  std::string_view text(std::uint32_t field) const {
    std::string_view last;
    for_each(field, WireType::length_delimited, [&](const Reader& reader) {
      last = text_at(reader);
    });
    return last;
  }

  std::optional<std::int32_t> integer(std::uint32_t field) const {
    std::optional<std::int32_t> last;
    for_each(field, WireType::varint, [&](const Reader& reader) {
      last = static_cast<std::int32_t>(reader.value());
    });
    return last;
  }

  // Follows a path of fields through singular messages, whose pieces are so merged.
  template <class... Inner>
  std::optional<std::int32_t> integer(std::uint32_t field, Inner... inner) const {
    std::optional<std::int32_t> last;
    for_each(field, WireType::length_delimited, [&](const Reader& reader) {
      if (const auto found = Encoded{text_at(reader), reading}.integer(inner...)) last = found;
    });
    return last;
  }

 private:
  static std::string_view text_at(const Reader& reader) {
    return {reinterpret_cast<const char*>(reader.payload().data()), reader.payload().size()};
  }

  template <class Visit>
  void for_each(std::uint32_t field, WireType type, Visit visit) const {
    Reader reader{Bytes(bytes)};
    while (reader.next()) {
      if (reader.number() == field && reader.wire_type() == type) visit(reader);
    }
    if (!reader.ok()) reading->fault = reader.code();
  }
};

struct FeatureSet {
  Encoded in;              // a file, a field or an enum
  std::uint32_t options;   // the field of `in` that has its options
  std::uint32_t features;  // the field of those that has the set
  std::optional<std::int32_t> field_presence = in.integer(options, features, 1U);
  std::optional<std::int32_t> enum_type = in.integer(options, features, 2U);
  std::optional<std::int32_t> repeated_field_encoding = in.integer(options, features, 3U);
  std::optional<std::int32_t> utf8_validation = in.integer(options, features, 4U);
  std::optional<std::int32_t> message_encoding = in.integer(options, features, 5U);
};

struct FieldProto {
  enum : std::int32_t { label_optional = 1, label_required = 2, label_repeated = 3 };
  enum : std::int32_t { type_group = 10 };  // the other types are those of FieldType

  Encoded in;
  std::string_view name = in.text(1);
  std::int32_t number = in.integer(3).value_or(0);
  std::int32_t label = in.integer(4).value_or(label_optional);
  std::int32_t type = in.integer(5).value_or(0);
  std::string_view type_name = in.text(6);
  std::string_view default_value = in.text(7);
  std::optional<std::int32_t> packed = in.integer(8, 2U);
  FeatureSet features{in, 8, 21};
  std::optional<std::int32_t> oneof_index = in.integer(9);
  std::string_view json_name = in.text(10);
  bool proto3_optional = in.integer(17).value_or(0) != 0;
};

// A value of an enum, or a oneof, which has no number.
struct NamedProto {
  Encoded in;
  std::string_view name = in.text(1);
  std::int32_t number = in.integer(2).value_or(0);
};

struct EnumProto {
  Encoded in;
  std::string_view name = in.text(1);
  std::vector<NamedProto> values = in.list<NamedProto>(2);
  FeatureSet features{in, 3, 7};
};

struct MessageProto {
  Encoded in;
  std::string_view name = in.text(1);
  std::vector<FieldProto> fields = in.list<FieldProto>(2);
  std::vector<MessageProto> messages = in.list<MessageProto>(3);
  std::vector<EnumProto> enums = in.list<EnumProto>(4);
  bool is_map_entry = in.integer(7, 7U).value_or(0) != 0;
  std::vector<NamedProto> oneofs = in.list<NamedProto>(8);
};

struct FileProto {
  enum : std::int32_t { edition_2023 = 1000, edition_2024 = 1001 };

  Encoded in;
  std::string_view name = in.text(1);
  std::string_view package = in.text(2);
  std::vector<MessageProto> messages = in.list<MessageProto>(4);
  std::vector<EnumProto> enums = in.list<EnumProto>(5);
  FeatureSet features{in, 8, 50};
  std::string_view syntax = in.text(12);
  std::int32_t edition = in.integer(14).value_or(0);
};

}  // namespace profwire::detail::loading
