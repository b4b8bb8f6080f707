// Runs libprotobuf-mutator's post-processors over a message of protoc's, by reflection.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/message.h>

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/random.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

namespace pb = ::google::protobuf;

inline constexpr int libprotobuf_max_depth = 100;

struct PostProcessor {
  const pb::Descriptor* type;
  std::function<void(pb::Message* message, unsigned seed)> call;
};

// In the order of their registration.
inline std::vector<PostProcessor>& post_processors() {
  static auto* const all = new std::vector<PostProcessor>();
  return *all;
}

// Sets a singular field to what reading it gives.
inline void set_to_default(pb::Message& message, const pb::FieldDescriptor* field) {
  using Field = pb::FieldDescriptor;
  const pb::Reflection& in = *message.GetReflection();
  pb::Message* const to = &message;
  switch (field->cpp_type()) {
    case Field::CPPTYPE_INT32: return in.SetInt32(to, field, in.GetInt32(message, field));
    case Field::CPPTYPE_INT64: return in.SetInt64(to, field, in.GetInt64(message, field));
    case Field::CPPTYPE_UINT32: return in.SetUInt32(to, field, in.GetUInt32(message, field));
    case Field::CPPTYPE_UINT64: return in.SetUInt64(to, field, in.GetUInt64(message, field));
    case Field::CPPTYPE_DOUBLE: return in.SetDouble(to, field, in.GetDouble(message, field));
    case Field::CPPTYPE_FLOAT: return in.SetFloat(to, field, in.GetFloat(message, field));
    case Field::CPPTYPE_BOOL: return in.SetBool(to, field, in.GetBool(message, field));
    case Field::CPPTYPE_ENUM: return in.SetEnum(to, field, in.GetEnum(message, field));
    case Field::CPPTYPE_STRING: return in.SetString(to, field, in.GetString(message, field));
    case Field::CPPTYPE_MESSAGE: in.MutableMessage(to, field);
  }
}

inline void post_process(pb::Message& message, Rng& random, int depth_left);

// If the Any names a type that the program has, its value becomes as much of it as parses.
inline void post_process_packed(pb::Message& any, Rng& random, int depth_left) {
  const pb::Reflection& reflection = *any.GetReflection();
  const pb::FieldDescriptor* const value = any.GetDescriptor()->FindFieldByNumber(2);
  const std::string url = reflection.GetString(any, any.GetDescriptor()->FindFieldByNumber(1));
  const std::size_t slash = url.rfind('/');
  if (slash == std::string::npos) return;
  const pb::Descriptor* const type =
      pb::DescriptorPool::generated_pool()->FindMessageTypeByName(url.substr(slash + 1));
  if (type == nullptr) return;
  const std::unique_ptr<pb::Message> packed(
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New());
  if (depth_left > 0)
    static_cast<void>(packed->ParsePartialFromString(reflection.GetString(any, value)));
  post_process(*packed, random, depth_left - 1);
  reflection.SetString(&any, value, packed->SerializePartialAsString());
}

// Gives missing required fields their defaults, and calls the post-processors of each message after
// those of its submessages.
inline void post_process(pb::Message& message, Rng& random, int depth_left) {
  const pb::Descriptor* const type = message.GetDescriptor();
  const pb::Reflection& reflection = *message.GetReflection();
  for (int i = 0; i != type->field_count(); ++i) {
    const pb::FieldDescriptor* const field = type->field(i);
    const bool holds_messages = field->message_type() != nullptr;
    if (holds_messages && depth_left <= 0) continue;
    if (field->is_required() && !reflection.HasField(message, field))
      set_to_default(message, field);
    if (!holds_messages) continue;
    if (field->is_repeated()) {
      for (int at = 0; at != reflection.FieldSize(message, field); ++at) {
        post_process(*reflection.MutableRepeatedMessage(&message, field, at),
                     random,
                     depth_left - 1);
      }
    } else if (reflection.HasField(message, field)) {
      post_process(*reflection.MutableMessage(&message, field), random, depth_left - 1);
    }
  }
  if (type->full_name() == "google.protobuf.Any") post_process_packed(message, random, depth_left);
  for (const PostProcessor& processor : post_processors()) {
    if (processor.type == type) processor.call(&message, static_cast<unsigned>(random.bits()));
  }
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
