// The messages of a serialized FileDescriptorSet, as the same tables and descriptors that a
// declaration gives. Groups and extensions stay unknown fields.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/codec/options.hpp>
#include <profwire/dynamic/detail/resolver.hpp>

namespace profwire::detail {

// Its descriptors stay in place when it is moved, and do not point into the input.
class LoadedSchema {
 public:
  // Replaces what it holds. Returns the cause of a failure, after which it is empty, or else an
  // empty string.
  std::string load(std::string_view set) {
    *this = LoadedSchema();
    bytes_ = std::make_unique<std::string>(set);
    loading::Reading reading{memory_budget({}, set.size())};
    files_ = loading::Encoded{*bytes_, &reading}.list<loading::FileProto>(1);
    if (reading.fault != StatusCode::ok) return not_a_set(to_string(reading.fault));
    if (files_.empty()) return not_a_set(set.empty() ? "it is empty" : "it lists no files");
    for (const loading::FileProto& file : files_) {
      if (file.name.empty()) return not_a_set("it lists a file with no name");
    }
    std::string error = loading::Resolver(types_).run(files_);
    if (!error.empty()) types_.clear();
    for (const auto& [name, type] : types_) {
      if (type.is_message() && !type.is_map_entry()) messages_.push_back(&type.message);
    }
    return error;
  }

  // Null if there is none.
  const MessageDescriptor* find(std::string_view full_name) const {
    const loading::LoadedType* const type = find_type(full_name);
    return type != nullptr && type->is_message() && !type->is_map_entry() ? &type->message
                                                                          : nullptr;
  }

  // All but the entries of maps, in the order of their names.
  const std::vector<const MessageDescriptor*>& messages() const { return messages_; }

  // A message or an enum with all that the set says of it, or null.
  const loading::LoadedType* find_type(std::string_view full_name) const {
    const auto found = types_.find(full_name);
    return found != types_.end() ? &found->second : nullptr;
  }

 private:
  static std::string not_a_set(const std::string& reason) {
    return "not a FileDescriptorSet (" + reason +
           "): make one with protoc --include_imports --descriptor_set_out=FILE.desc FILE.proto";
  }

  std::unique_ptr<std::string> bytes_;  // where the names are
  std::vector<loading::FileProto> files_;
  loading::LoadedTypes types_;
  std::vector<const MessageDescriptor*> messages_;
};

}  // namespace profwire::detail
