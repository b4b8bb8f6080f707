// The messages of a serialized FileDescriptorSet, as the same tables and descriptors that a
// declaration gives. Groups and extensions stay unknown fields.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/codec/detail/table/decode.hpp>
#include <profwire/dynamic/detail/resolver.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/wire/reader.hpp>

namespace profwire::detail {

// Its descriptors stay in place when it is moved, and do not point into the input.
class LoadedSchema {
 public:
  // Replaces what it holds. Returns the cause of a failure, after which it is empty, or else an
  // empty string.
  std::string load(std::string_view set) {
    *this = LoadedSchema();
    std::string error = read(without_copies(set));
    if (error.empty()) return error;
    *this = LoadedSchema();
    if (is_plain_text(set)) return not_a_set("it is text, such as a .proto file");
    return error;
  }

  // Null if there is none.
  const MessageDescriptor* find(std::string_view full_name) const {
    const loading::LoadedType* const type = find_type(full_name);
    return type != nullptr && is_listed(*type) ? &type->message : nullptr;
  }

  // All but the entries of maps, in the order of their names.
  const std::vector<const MessageDescriptor*>& messages() const { return messages_; }

  // A message or an enum with all that the set says of it, or null.
  const loading::LoadedType* find_type(std::string_view full_name) const {
    const auto found = types_.find(full_name);
    return found != types_.end() ? &found->second : nullptr;
  }

 private:
  static bool is_listed(const loading::LoadedType& type) {
    return type.is_message() && !type.is_map_entry();
  }

  static bool is_plain_text(std::string_view input) {
    for (const char c : input) {
      if (static_cast<unsigned char>(c) < ' ' && c != '\t' && c != '\n' && c != '\r') return false;
    }
    return !input.empty();
  }

  static std::string not_a_set(const std::string& reason) {
    return "not a FileDescriptorSet (" + reason +
           "): make one with protoc --include_imports --descriptor_set_out=FILE.desc FILE.proto";
  }

  // Sets that were joined each bring a copy of the imports that they share.
  static std::string without_copies(std::string_view set) {
    std::string kept;
    std::set<std::string_view> seen;
    Reader reader{Bytes(set)};
    while (reader.next()) {
      const std::string_view file = set.substr(reader.offset(), reader.field().size());
      if (seen.insert(file).second) kept += file;
    }
    return reader.ok() ? kept : std::string(set);
  }

  std::string read(std::string_view input) {
    loading::FileSet set;
    DecodeOptions options;
    options.copy_strings = true;
    const Bytes bytes(input.data(), input.size());
    const Status status =
        decode_root(table::root_for<loading::FileSet>(), bytes, &set, arena_, options);
    if (!status.ok()) return not_a_set(status.message());
    if (set.files.empty()) return not_a_set(input.empty() ? "it is empty" : "it lists no files");
    for (const loading::FileProto& file : set.files) {
      if (!file.name.has_value()) return not_a_set("it lists a file with no name");
    }
    std::string error = loading::Resolver(set, types_).run();
    for (const auto& [name, type] : types_) {
      if (is_listed(type)) messages_.push_back(&type.message);
    }
    return error;
  }

  GrowingArena arena_;  // the decoded set, where the names are
  loading::LoadedTypes types_;
  std::vector<const MessageDescriptor*> messages_;
};

}  // namespace profwire::detail
