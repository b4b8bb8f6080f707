// Builds the path of a value for an error message, such as
// runtime_profile.subgraph_profiles[0].name.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::detail {

// Push the steps in order, starting at the root message.
class PathBuilder {
 public:
  // Adds a singular field, a whole list or map, or an unknown field's number.
  void push(std::string_view name);
  // Adds an element of a list: stats[3].
  void push(std::string_view name, std::size_t index);
  // Adds a value of a map: attrs["shape"] or nodes[17].
  void push_key(const FieldDescriptor& map, const AnyValue& key);
  // Pre: !empty().
  void pop() { steps_.pop_back(); }

  bool empty() const { return steps_.empty(); }

  // Joins the steps with dots. A long path is shortened in the middle: a.b.c.(1995 more).w.x.y.z.
  std::string to_string() const;

 private:
  std::vector<std::string> steps_;
};

}  // namespace profwire::detail
