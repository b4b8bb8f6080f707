// Binds protoc's classes to a harness. Their tables are loaded from libprotobuf's descriptors, and
// libprotobuf-mutator's post-processors run over them by reflection.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <type_traits>
#include <vector>

#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/fuzzing/detail/harnesses.hpp>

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

// Null for a name that the program does not have.
inline const pb::Descriptor* linked(const std::string& full_name) {
  return pb::DescriptorPool::generated_pool()->FindMessageTypeByName(full_name);
}

// Sets a singular scalar to what reading it gives. Text is the one form that serves every type.
inline void set_to_default(pb::Message& message, const pb::FieldDescriptor* field) {
  std::string text;
  pb::TextFormat::PrintFieldValueToString(message, field, -1, &text);
  static_cast<void>(pb::TextFormat::ParseFieldValueFromString(text, field, &message));
}

inline void post_process(pb::Message& message, Rng& random, int depth_left);

// If the Any names a type that the program has, its value becomes as much of it as parses.
inline void post_process_packed(pb::Message& any, Rng& random, int depth_left) {
  const pb::Reflection& reflection = *any.GetReflection();
  const pb::FieldDescriptor* const value = any.GetDescriptor()->FindFieldByNumber(2);
  const std::string url = reflection.GetString(any, any.GetDescriptor()->FindFieldByNumber(1));
  const std::size_t slash = url.rfind('/');
  const auto* const type = slash != std::string::npos ? linked(url.substr(slash + 1)) : nullptr;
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
  for (int at = 0; at != type->field_count(); ++at) {
    const pb::FieldDescriptor* const field = type->field(at);
    if (field->message_type() == nullptr) {
      if (field->is_required() && !reflection.HasField(message, field))
        set_to_default(message, field);
    } else if (depth_left <= 0) {
      continue;
    } else if (field->is_repeated()) {
      for (int i = 0; i != reflection.FieldSize(message, field); ++i) {
        pb::Message& part = *reflection.MutableRepeatedMessage(&message, field, i);
        post_process(part, random, depth_left - 1);
      }
    } else if (field->is_required() || reflection.HasField(message, field)) {
      post_process(*reflection.MutableMessage(&message, field), random, depth_left - 1);
    }
  }
  if (type->full_name() == "google.protobuf.Any") post_process_packed(message, random, depth_left);
  for (const PostProcessor& processor : post_processors()) {
    if (processor.type == type) processor.call(&message, static_cast<unsigned>(random.bits()));
  }
}

inline void add_with_imports(const pb::FileDescriptor& file, pb::FileDescriptorSet& set,
                             std::set<const pb::FileDescriptor*>& added) {
  if (!added.insert(&file).second) return;
  file.CopyTo(set.add_file());
  for (int i = 0; i != file.dependency_count(); ++i)
    add_with_imports(*file.dependency(i), set, added);
}

// The types of a file and of all that it imports. They are loaded once, and kept.
inline const LoadedSchema& schema_of(const pb::FileDescriptor& file) {
  static auto* const schemas = new std::map<const pb::FileDescriptor*, LoadedSchema>();
  const auto [place, is_new] = schemas->try_emplace(&file);
  if (!is_new) return place->second;
  pb::FileDescriptorSet set;
  std::set<const pb::FileDescriptor*> added;
  add_with_imports(file, set, added);
  const std::string error = place->second.load(set.SerializeAsString());
  if (!error.empty()) abort_with(error.c_str());
  return place->second;
}

// Null also for the entry of a map.
inline const MessageDescriptor* find_linked_type(Str full_name) {
  const std::string name(full_name.data(), full_name.size());
  const pb::Descriptor* const type = linked(name);
  return type != nullptr ? schema_of(*type->file()).find(name) : nullptr;
}

template <class Class>
struct Binding<Class, std::enable_if_t<std::is_base_of_v<pb::Message, Class>>> {
  static constexpr bool is_known = true;

  // In a debug build, libprotobuf 3 complains of each proto2 string that is not UTF-8.
#if GOOGLE_PROTOBUF_VERSION < 4022000
  using Quiet = pb::LogSilencer;
#else
  struct Quiet {};
#endif

  static Config config(const UntypedOptions& options) {
    static const LoadedSchema& schema = schema_of(*Class::descriptor()->file());
    static const MessageDescriptor* const type = schema.find(Class::descriptor()->full_name());
    static const TypeList related = {schema.messages().data(), schema.messages().size()};
    return {options, type, /*has_required=*/true, related, find_linked_type};
  }

  static bool complete(Class& message, std::uint64_t seed) {
    static const bool may_hold_any =
        schema_of(*Class::descriptor()->file()).find("google.protobuf.Any") != nullptr;
    if (!may_hold_any && post_processors().empty() && message.IsInitialized()) return false;
    Rng random(seed);
    post_process(message, random, libprotobuf_max_depth);
    return true;
  }

  // Reads text format as libprotobuf-mutator does.
  static bool encode_text(Bytes text, std::string& encoded) {
    pb::TextFormat::Parser parser;
    parser.AllowPartialMessage(true);
    parser.AllowUnknownField(true);
    parser.SetRecursionLimit(libprotobuf_max_depth);
    Class message;
    if (!parser.ParseFromString(std::string(text.begin(), text.end()), &message)) return false;
    [[maybe_unused]] const Quiet quiet;
    return message.SerializePartialToString(&encoded);
  }

  // Post: `message` is what `text` reads back as, so that a crash can be replayed.
  static void print(Class& message, std::string& text) {
    if (!pb::TextFormat::PrintToString(message, &text)) text.clear();
    // Text has no sign or payload for a NaN.
    std::string encoded;
    [[maybe_unused]] const Quiet quiet;
    if (text.find(": nan\n") != std::string::npos && encode_text(text, encoded))
      static_cast<void>(message.ParsePartialFromString(encoded));
  }
};

template <class Parameter>
std::decay_t<Parameter> class_taken_by(void (*body)(Parameter));

// A harness that was written for libprotobuf-mutator has never met an enum's unlisted number, and
// has always met any bytes in a proto2 string.
template <class Class>
fuzzing::Options<Class> options_like_the_peers() {
  fuzzing::Options<Class> options;
  options.raw_proto2_strings = true;
  options.unlisted_enum_numbers = false;
  return options;
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
