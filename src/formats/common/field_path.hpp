// Names a field for an error message: by its path, such as stats[0].name, or by its type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>

#include "formats/common/phrases.hpp"

namespace profwire::detail {

inline std::string proto_type_name(FieldType type) {
  // In the order of their numbers.
  constexpr const char* names[] = {
      "",        "double",   "float",    "int64",  "uint64",  "int32", "fixed64",
      "fixed32", "bool",     "string",   "group",  "message", "bytes", "uint32",
      "enum",    "sfixed32", "sfixed64", "sint32", "sint64",
  };
  return names[static_cast<std::size_t>(type)];
}

// Push the steps in order, starting at the root message.
class PathBuilder {
 public:
  // Adds a singular field, a whole list or map, or an unknown field's number.
  void push(std::string_view name) { steps_.emplace_back(name); }
  // Adds an element of a list: stats[3].
  void push(std::string_view name, std::size_t index) {
    steps_.push_back(std::string(name) + '[' + std::to_string(index) + ']');
  }
  // Adds a value of a map: attrs["shape"] or nodes[17].
  void push_key(const FieldDescriptor& map, const AnyValue& key) {
    std::string shown = type_traits.is_signed(map.key_type)
                            ? std::to_string(static_cast<std::int64_t>(key.bits))
                            : std::to_string(key.bits);
    if (map.key_type == FieldType::string) shown = quoted_excerpt(key.text);
    if (map.key_type == FieldType::boolean) shown = key.bits != 0 ? "true" : "false";
    steps_.push_back(std::string(map.name) + '[' + shown + ']');
  }
  // Pre: !empty().
  void pop() { steps_.pop_back(); }

  bool empty() const { return steps_.empty(); }

  // Joins the steps with dots. A long path is shortened in the middle: a.b.c.(1995 more).w.x.y.z.
  std::string to_string() const {
    constexpr std::size_t head = 3;
    constexpr std::size_t tail = 4;
    std::string path;
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (i == head && steps_.size() > head + tail + 1) {
        i = steps_.size() - tail;
        path += ".(" + std::to_string(i - head) + " more)";
      }
      path.append(i == 0 ? "" : ".").append(steps_[i]);
    }
    return path;
  }

 private:
  std::vector<std::string> steps_;
};

}  // namespace profwire::detail
