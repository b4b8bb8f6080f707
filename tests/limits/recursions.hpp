// Every way in which the project's schemas contain themselves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <profwire/schemas/tf/attr_value.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "support/wire_bytes.hpp"

namespace profwire::test {

// The fields that lead from a message to the next of its type. A map takes two steps.
struct Recursion {
  std::string name;
  std::vector<std::uint32_t> numbers;
  std::vector<std::string> fields;

  std::string binary(std::size_t levels) const { return nested_fields(numbers, levels); }

  std::string text(std::size_t levels) const {
    std::string opening;
    for (std::size_t level = 0; level < levels; ++level) {
      opening.append(fields[level % fields.size()]) += '{';
    }
    return opening + std::string(levels, '}');
  }
};

inline Recursion graph_children() { return {"GraphNodeProto.children", {12}, {"children"}}; }

// Calls visit(Type<Message>{}, recursion).
template <class Visitor>
void for_each_recursion(Visitor visit) {
  visit(Type<tfprof::GraphNodeProto>{}, graph_children());
  visit(Type<tfprof::MultiGraphNodeProto>{},
        Recursion{"MultiGraphNodeProto.children", {11}, {"children"}});
  visit(Type<tf::AttrValue>{}, Recursion{"AttrValue.func", {10, 2, 2}, {"func", "attr", "value"}});
  visit(Type<tf::AttrValue>{},
        Recursion{"AttrValue.list", {1, 9, 2, 2}, {"list", "func", "attr", "value"}});
  visit(Type<tf::TensorProto>{},
        Recursion{"TensorProto.variant_val", {15, 3}, {"variant_val", "tensors"}});
}

}  // namespace profwire::test
