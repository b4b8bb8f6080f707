// Reads a ModelRuntimeDetails, which has its times on the nodes of the model's graph. They are
// copied into the ModelProfilingData that TFLite's profiler would have written, and that is read.
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>

#include <profwire/codec/merge.hpp>

#include "tool/common/numbers.hpp"
#include "tool/read/model/fit.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

using tflite_profiling::ModelProfilingData;
using tflite_profiling::Node;
using tflite_profiling::OpProfileData;
using tflite_profiling::RuntimeSubgraph;

bool is_timed(const Node& node) {
  const auto& time = *node.op_profile_data->inference_microseconds;
  return time.sum || time.avg;
}

// Despite the field names, a node's `name` is its op type, such as "ADD", and its `type` is the
// numeric code of that type.
void add_op(const Node& node, Repeated<OpProfileData>& ops, Profile& profile) {
  OpProfileData& op = ops.add(profile.arena);
  if (!clone(*node.op_profile_data, op, profile.arena).ok()) {
    profile.doubts.emplace_back("out of memory");
  }
  if (op.node_type->empty()) op.node_type = *node.name;
  if (!op.name->empty()) return;
  op.name = borrow(profile.texts.keep(std::string(*node.name) + ':' + std::to_string(*node.id)));
}

// The nodes that a delegate replaced become a breakdown of the delegate's time. If the delegate's
// node has no time, they count as ops of the subgraph instead. Returns the number of ops that the
// execution plan runs but that have no time, or the other way round.
std::size_t add_subgraph(const RuntimeSubgraph& subgraph, ModelProfilingData& model,
                         Profile& profile) {
  std::map<std::int32_t, const Node*> timed;
  std::map<std::int32_t, std::int32_t> replacements;  // a node's id -> its delegate's node's id
  bool has_a_caller = false;
  for (const Node& node : subgraph.nodes) {
    if (is_timed(node)) timed[*node.id] = &node;
    has_a_caller |= can_call_subgraph(*node.name);
    // Either of the two nodes may record the link.
    if (node.node_info.holds(Node::delegated_to_node_id)) {
      replacements[*node.id] = node.node_info.get(Node::delegated_to_node_id);
    }
    const auto& details = node.node_info.get(Node::delegate_node_details);
    for (const std::int32_t id : details.tflite_node_ids_replaced) replacements[id] = *node.id;
  }
  // A subgraph with no times was never called, unless it is subgraph 0 and may have called others.
  if (timed.empty() && !(*subgraph.subgraph_id == 0 && has_a_caller)) return 0;

  auto& own = model.subgraph_profiles.add(profile.arena);
  own.subgraph_name = subgraph.name;
  own.subgraph_index = subgraph.subgraph_id;
  std::map<std::int32_t, std::size_t> breakdowns;  // a delegate's node id -> its position
  for (const Node& node : subgraph.nodes) {
    if (!is_timed(node)) continue;
    const auto replacement = replacements.find(*node.id);
    const std::int32_t runs_as = replacement != replacements.end() ? replacement->second : *node.id;
    if (runs_as == *node.id || timed.count(runs_as) == 0) {
      add_op(node, own.per_op_profiles, profile);
      continue;
    }
    const auto [position, is_new] = breakdowns.try_emplace(runs_as, model.delegate_profiles.size());
    if (is_new) {
      model.delegate_profiles.add(profile.arena).delegate_name =
          timed[runs_as]->node_info.get(Node::delegate_node_details).delegate_name;
    }
    add_op(node, model.delegate_profiles[position->second].per_op_profiles, profile);
  }

  const std::set<std::int32_t> plan(subgraph.execution_plan.begin(), subgraph.execution_plan.end());
  // Every node of the plan should have a time. If a delegate's node has none, the nodes that it
  // replaced should.
  std::set<std::int32_t> expected = plan;
  for (const auto& [replaced, delegate] : replacements) {
    if (plan.count(delegate) == 0 || timed.count(delegate) != 0) continue;
    expected.erase(delegate);
    expected.insert(replaced);
  }
  std::size_t mismatches = 0;
  for (const std::int32_t id : expected) mismatches += 1 - timed.count(id);
  for (const auto& [id, node] : timed) {
    if (!plan.empty() && plan.count(id) + replacements.count(id) == 0) ++mismatches;
  }
  return mismatches;
}

}  // namespace

void read_message(const tflite_profiling::ModelRuntimeDetails& message, const ReadHints& hints,
                  Profile& profile) {
  ModelProfilingData model;
  std::size_t mismatches = 0;
  for (const RuntimeSubgraph& subgraph : message.subgraphs) {
    if (*subgraph.subgraph_type != RuntimeSubgraph::DELEGATE_SUBGRAPH) {
      mismatches += add_subgraph(subgraph, model, profile);
      continue;
    }
    auto& delegate = model.delegate_profiles.add(profile.arena);
    delegate.delegate_name = subgraph.name;
    for (const Node& node : subgraph.nodes) {
      if (is_timed(node)) add_op(node, delegate.per_op_profiles, profile);
    }
  }
  profile.model_name = *message.model_name;
  read_message(model, hints, profile);
  if (mismatches == 0 || profile.run().rows.empty()) return;
  profile.doubts.push_back("the times and the execution plan disagree on " +
                           counted(mismatches, "op") + ", so some are lost or of another run");
}

}  // namespace profwire::tool
