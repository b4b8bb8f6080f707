// libprotobuf's classes by name, and their values in the form that a descriptor gives ours.
#pragma once

#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>
#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::test {

namespace pb = google::protobuf;

// An empty message of the generated class with this full name.
inline std::unique_ptr<pb::Message> new_peer(const std::string& name) {
  const pb::Descriptor* type = pb::DescriptorPool::generated_pool()->FindMessageTypeByName(name);
  if (type == nullptr) throw std::runtime_error("no .proto file has " + name);
  return std::unique_ptr<pb::Message>(
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

inline int peer_count(const pb::Message& message, const pb::FieldDescriptor* field) {
  const pb::Reflection& read = *message.GetReflection();
  if (field->is_repeated()) return read.FieldSize(message, field);
  return read.HasField(message, field) ? 1 : 0;
}

// A singular field ignores `index`, and gives its default when it is unset. Text is copied to
// `arena`.
inline detail::AnyValue peer_value(const pb::Message& message, const pb::FieldDescriptor* field,
                                   int index, Arena& arena) {
  const pb::Reflection& read = *message.GetReflection();
#define READ(Kind)                                                      \
  (field->is_repeated() ? read.GetRepeated##Kind(message, field, index) \
                        : read.Get##Kind(message, field))
  const auto widen = [](std::int64_t number) { return static_cast<std::uint64_t>(number); };
  detail::AnyValue value;
  switch (field->cpp_type()) {
    case pb::FieldDescriptor::CPPTYPE_INT32: value.bits = widen(READ(Int32)); break;
    case pb::FieldDescriptor::CPPTYPE_INT64: value.bits = widen(READ(Int64)); break;
    case pb::FieldDescriptor::CPPTYPE_ENUM: value.bits = widen(READ(EnumValue)); break;
    case pb::FieldDescriptor::CPPTYPE_UINT32: value.bits = READ(UInt32); break;
    case pb::FieldDescriptor::CPPTYPE_UINT64: value.bits = READ(UInt64); break;
    case pb::FieldDescriptor::CPPTYPE_BOOL: value.bits = READ(Bool) ? 1 : 0; break;
    case pb::FieldDescriptor::CPPTYPE_FLOAT:
      value.bits = detail::bit_cast<std::uint32_t>(READ(Float));
      break;
    case pb::FieldDescriptor::CPPTYPE_DOUBLE:
      value.bits = detail::bit_cast<std::uint64_t>(READ(Double));
      break;
    case pb::FieldDescriptor::CPPTYPE_STRING: value.text = *arena.copy(READ(String)); break;
    case pb::FieldDescriptor::CPPTYPE_MESSAGE:
      value.message = const_cast<pb::Message*>(&READ(Message));
      break;
  }
#undef READ
  return value;
}

}  // namespace profwire::test
