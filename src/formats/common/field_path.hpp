// The way from a message to one of its values, in words for an error.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail {

// Steps are added from the outermost in: runtime_profile.subgraph_profiles[0].name.
class PathBuilder {
 public:
  // A singular field, a list or map as a whole, or an unknown field's number.
  void push(std::string_view name);
  void push(std::string_view name, std::size_t index);
  // A map's value: attrs["shape"] or nodes[17].
  void push_key(const FieldDescriptor& map, const AnyValue& key);
  // Pre: !empty().
  void pop() { steps_.pop_back(); }

  bool empty() const { return steps_.empty(); }

  // A long path keeps its ends: a.b.c.(1995 more).w.x.y.z.
  std::string to_string() const;

 private:
  std::vector<std::string> steps_;
};

}  // namespace profwire::detail
