// Consumers of tfprof's scope view, a tree whose nodes have 27 fields.
#include <cstdint>
#include <string_view>

#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "planted.hpp"

namespace {

using planted::found;
using planted::holds;
using Node = profwire::tfprof::GraphNodeProto;

void child_name(const Node& node) {
  const std::string_view scope = node.name;
  for (const Node& child : node.children) {
    const std::string_view name = child.name;
    if (holds(scope.size() >= 4) && holds(name.size() > scope.size() + 1) &&
        holds(name.substr(0, scope.size()) == scope) && name[scope.size()] == '/') {
      found();
    }
    child_name(child);
  }
}

void descend(const Node& node, int depth) {
  if (depth == 24) found();
  for (const Node& child : node.children) descend(child, depth + 1);
}
void deep_tree(const Node& node) { descend(node, 0); }

void sum_of_parts(const Node& node) {
  const auto cpu = static_cast<std::uint64_t>(node.cpu_exec_micros);
  const auto accelerator = static_cast<std::uint64_t>(node.accelerator_exec_micros);
  if (holds(node.cpu_exec_micros > 1000) && holds(node.accelerator_exec_micros > 1000) &&
      static_cast<std::uint64_t>(node.exec_micros) == cpu + accelerator) {
    found();
  }
  for (const Node& child : node.children) sum_of_parts(child);
}

void enum_and_list(const Node& node) {
  for (const Node& child : node.children) {
    const auto& tensor = *child.tensor_value;
    if (holds(tensor.dtype == profwire::tf::DT_STRING) && holds(!tensor.value_int64.empty()) &&
        holds(tensor.value_str.empty()) && child.parameters < 0) {
      found();
    }
  }
}

constexpr planted::Bug<Node> bugs[] = {{"child_name", child_name},
                                       {"deep_tree", deep_tree},
                                       {"sum_of_parts", sum_of_parts},
                                       {"enum_and_list", enum_and_list}};

}  // namespace

PROFWIRE_FUZZ(Node, node) { planted::run(bugs, node); }
