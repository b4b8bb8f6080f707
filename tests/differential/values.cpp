#include "differential/values.hpp"

#include <algorithm>
#include <vector>

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/unknown_field_set.h>
#include <profwire/hosted/growing_arena.hpp>

#include "support/hex.hpp"

namespace profwire::test {
namespace {

using detail::AnyValue;

const pb::Message& peer_in(const AnyValue& value) {
  return *static_cast<const pb::Message*>(value.message);
}

std::string scalar_text(const AnyValue& value) {
  return std::to_string(value.bits) + "'" + to_hex(value.text);
}

std::string field_text(std::string_view name, std::vector<std::string> values, bool is_map) {
  if (values.empty()) return "";
  if (is_map) std::sort(values.begin(), values.end());
  std::string text = std::string(name) + ":";
  for (const std::string& value : values) text += " " + value;
  return text + "; ";
}

std::string peer_text(const pb::Message& peer, const pb::FieldDescriptor* field, int index,
                      Arena& arena) {
  const AnyValue value = peer_value(peer, field, index, arena);
  if (value.message == nullptr) return scalar_text(value);
  const pb::Message& child = peer_in(value);
  if (!field->is_map()) return "{" + values_of(child) + "}";
  return peer_text(child, field->message_type()->map_key(), 0, arena) + "=" +
         peer_text(child, field->message_type()->map_value(), 0, arena);
}

const pb::Message& prototype_of_value(const pb::Message& parent, std::uint32_t number) {
  const pb::FieldDescriptor* field =
      parent.GetDescriptor()->FindFieldByNumber(static_cast<int>(number));
  if (field->is_map()) field = field->message_type()->map_value();
  return *pb::MessageFactory::generated_factory()->GetPrototype(field->message_type());
}

}  // namespace

std::string values_of(const pb::Message& peer) {
  GrowingArena arena;
  std::vector<const pb::FieldDescriptor*> fields;
  peer.GetReflection()->ListFields(peer, &fields);
  std::string text;
  for (const pb::FieldDescriptor* field : fields) {
    std::vector<std::string> values(static_cast<std::size_t>(peer_count(peer, field)));
    int index = 0;
    for (std::string& value : values) value = peer_text(peer, field, index++, arena);
    text += field_text(field->name(), values, field->is_map());
  }
  std::string unknown;
  peer.GetReflection()->GetUnknownFields(peer).SerializeToString(&unknown);
  return unknown.empty() ? text : text + "unknown: " + to_hex(unknown);
}

std::string values_of(const void* message, const detail::MessageDescriptor& type,
                      const pb::Message& like) {
  std::string text;
  for (const detail::FieldDescriptor& field : type.fields) {
    const bool is_map = field.shape == detail::Shape::map;
    std::vector<std::string> values(field.count(message));
    for (std::size_t i = 0; i < values.size(); ++i) {
      const AnyValue value = field.get(message, i);
      if (is_map) values[i] = scalar_text(field.key(message, i)) + "=";
      values[i] += field.type != detail::FieldType::message
                       ? scalar_text(value)
                       : "{" +
                             values_of(value.message,
                                       field.message_type(),
                                       prototype_of_value(like, field.number)) +
                             "}";
    }
    text += field_text(field.name, values, is_map);
  }
  // Ours keep their padding, so libprotobuf reads them. Any that it knows show up as fields.
  const Bytes unknown = type.unknown_fields(message).bytes();
  if (unknown.empty()) return text;
  const std::unique_ptr<pb::Message> holder(like.New());
  const bool valid =
      holder->ParsePartialFromArray(unknown.data(), static_cast<int>(unknown.size()));
  const std::string kept = values_of(*holder);
  return text + (valid && kept.rfind("unknown: ", 0) == 0 ? "" : "not unknown: ") + kept;
}

void copy_values(const pb::Message& peer, void* message, const detail::MessageDescriptor& type,
                 Arena& arena) {
  for (const detail::FieldDescriptor& field : type.fields) {
    const pb::FieldDescriptor* twin =
        peer.GetDescriptor()->FindFieldByName(std::string(field.name));
    for (int i = 0; i < peer_count(peer, twin); ++i) {
      AnyValue key;
      AnyValue from = peer_value(peer, twin, i, arena);
      if (twin->is_map()) {
        key = peer_value(peer_in(from), twin->message_type()->map_key(), 0, arena);
        from = peer_value(peer_in(from), twin->message_type()->map_value(), 0, arena);
      }
      AnyValue stored = from;
      if (!field.put(message, arena, key, stored)) throw std::bad_alloc();
      if (field.type == detail::FieldType::message) {
        copy_values(peer_in(from), stored.message, field.message_type(), arena);
      }
    }
  }
}

std::string deterministic_bytes(const pb::Message& peer) {
  std::string bytes;
  {
    pb::io::StringOutputStream stream(&bytes);
    pb::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    peer.SerializePartialToCodedStream(&coded);
  }
  return bytes;
}

}  // namespace profwire::test
