// Binds protoc's classes to the mutator: their tables are loaded from libprotobuf's descriptors.
#pragma once

#include <google/protobuf/descriptor.h>
#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/message.h>
#include <google/protobuf/text_format.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <string>
#include <type_traits>

#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/fuzzing/detail/binding.hpp>
#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/post_processors.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

inline void add_with_imports(const pb::FileDescriptor& file, pb::FileDescriptorSet& set,
                             std::set<const pb::FileDescriptor*>& added) {
  if (!added.insert(&file).second) return;
  file.CopyTo(set.add_file());
  for (int i = 0; i != file.dependency_count(); ++i) {
    add_with_imports(*file.dependency(i), set, added);
  }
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

// Null for a name that the program does not have, and for the entry of a map.
inline const MessageDescriptor* find_linked_type(Str full_name) {
  const std::string name(full_name.data(), full_name.size());
  const pb::Descriptor* const type =
      pb::DescriptorPool::generated_pool()->FindMessageTypeByName(name);
  return type != nullptr ? schema_of(*type->file()).find(name) : nullptr;
}

// In a debug build, libprotobuf 3 complains of each proto2 string that is not UTF-8.
#if GOOGLE_PROTOBUF_VERSION < 4022000
using QuietLibprotobuf = pb::LogSilencer;
#else
struct QuietLibprotobuf {};
#endif

template <class Class>
struct Binding<Class, std::enable_if_t<std::is_base_of_v<pb::Message, Class>>> {
  static constexpr bool is_known = true;
  using Quiet = QuietLibprotobuf;

  static RootType type() {
    static const LoadedSchema& schema = schema_of(*Class::descriptor()->file());
    static const RootType root = {*schema.find(Class::descriptor()->full_name()),
                                  true,
                                  {schema.messages().data(), schema.messages().size()},
                                  find_linked_type};
    return root;
  }

  static bool complete(Class& message, std::uint64_t seed) {
    static const bool may_hold_any =
        schema_of(*Class::descriptor()->file()).find("google.protobuf.Any") != nullptr;
    if (!may_hold_any && post_processors().empty() && message.IsInitialized()) return false;
    Rng random(seed);
    post_process(message, random, libprotobuf_max_depth);
    return true;
  }
};

// A corpus in text format, read as libprotobuf-mutator reads it.
struct TextForm {
  static constexpr bool is_binary = false;

  template <class Class>
  static bool encode(Bytes text, std::string& encoded) {
    pb::TextFormat::Parser parser;
    parser.AllowPartialMessage(true);
    parser.AllowUnknownField(true);
    parser.SetRecursionLimit(libprotobuf_max_depth);
    Class message;
    encoded.clear();
    if (!parser.ParseFromString(std::string(text.begin(), text.end()), &message)) return false;
    [[maybe_unused]] const QuietLibprotobuf quiet;
    return message.SerializePartialToString(&encoded);
  }

  // Post: `message` is what `text` reads back as, so that a crash can be replayed.
  template <class Class>
  static void print(Class& message, std::string& text) {
    if (!pb::TextFormat::PrintToString(message, &text)) text.clear();
    // Text has no sign or payload for a NaN.
    std::string encoded;
    [[maybe_unused]] const QuietLibprotobuf quiet;
    if (text.find(": nan\n") != std::string::npos && encode<Class>(Bytes(text), encoded)) {
      static_cast<void>(message.ParsePartialFromString(encoded));
    }
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
