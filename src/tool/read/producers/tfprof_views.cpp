// Reads tfprof's scope and graph views (GraphNodeProto) and its op and code views
// (MultiGraphNodeProto). Views can nest thousands of levels deep, so nothing here recurses.
// The rows have each node's own figures, since a `total_` field includes the nodes below.
#include <algorithm>
#include <utility>
#include <vector>

#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

// tfprof puts a node that is not an op at the top of each view.
bool is_synthetic_root_name(std::string_view name) { return name == "_TFProfRoot" || name.empty(); }

struct NodeCosts {
  Figures figures;
  TimeParts parts;
};

template <class Node>
NodeCosts own_costs(const Node& node) {
  return {{{static_cast<double>(node.exec_micros),
            static_cast<double>(node.requested_bytes),
            static_cast<double>(node.parameters),
            static_cast<double>(node.float_ops)}},
          {static_cast<double>(node.cpu_exec_micros),
           static_cast<double>(node.accelerator_exec_micros)}};
}

template <class Node>
NodeCosts total_costs(const Node& node) {
  return {{{static_cast<double>(node.total_exec_micros),
            static_cast<double>(node.total_requested_bytes),
            static_cast<double>(node.total_parameters),
            static_cast<double>(node.total_float_ops)}},
          {static_cast<double>(node.total_cpu_exec_micros),
           static_cast<double>(node.total_accelerator_exec_micros)}};
}

// Makes a row with an op_count of 0, which stands for ops that the view does not list.
Row row_of(std::string_view name, std::string_view type, Tree::Id call_site,
           const NodeCosts& costs) {
  Row row{name, name, type, call_site, costs.figures, {}, {}, 0};
  row.parts = costs.parts;
  return row;
}

bool is_all_zero(const Figures& figures) {
  const auto is_zero = [](double figure) { return figure == 0; };
  return std::all_of(std::begin(figures.values), std::end(figures.values), is_zero);
}

// Visits the nodes in preorder. `visit` takes a node and its parent's call site, and returns the
// node's own call site.
template <class Node, class Visit>
void walk_view(const Node& root, Visit visit) {
  std::vector<std::pair<const Node*, Tree::Id>> pending{{&root, Tree::root}};
  while (!pending.empty()) {
    const auto [node, parent_site] = pending.back();
    pending.pop_back();
    const Tree::Id call_site = visit(*node, parent_site);
    for (std::size_t i = node->children.size(); i-- != 0;) {
      pending.emplace_back(&node->children[i], call_site);
    }
  }
}

Row graph_node_row(const tfprof::GraphNodeProto& node, std::string_view type, Tree::Id call_site) {
  Row row = row_of(node.name, type, call_site, own_costs(node));
  row.op_count = 1;
  if (node.run_count != 0) row.calls = static_cast<double>(node.run_count);
  return row;
}

// A view's totals include the nodes that its options hid. This adds a row for what rows[first] and
// all later rows leave of `whole`, if anything. Returns false if they have more of some figure.
bool add_filtered_out(NodeCosts whole, std::size_t first, std::string_view type, Tree::Id call_site,
                      std::vector<Row>& rows) {
  for (std::size_t i = first; i != rows.size(); ++i) {
    for (const Metric metric : all_metrics) {
      whole.figures[metric] -= std::max(0.0, rows[i].figures[metric]);
    }
    whole.parts.cpu -= rows[i].parts->cpu;
    whole.parts.accelerator -= rows[i].parts->accelerator;
  }
  auto& rest = whole.figures.values;
  const bool do_rows_fit = std::all_of(std::begin(rest), std::end(rest), is_usable);
  for (double& figure : rest) figure = std::max(0.0, figure);
  if (!is_all_zero(whole.figures)) rows.push_back(row_of("(filtered out)", type, call_site, whole));
  return do_rows_fit;
}

// Both views have the same message type. The op view is a chain of op types, each the only child of
// the one before, whereas the code view is a tree of names like "file:line:function".
bool is_op_view(const tfprof::MultiGraphNodeProto& root) {
  for (const auto* node = &root;; node = &node->children.front()) {
    const std::string_view name = node->name;
    if (node->children.size() > 1 || name.find(':') != name.rfind(':')) return false;
    if (node->children.empty()) return true;
  }
}

}  // namespace

// The scope view nests nodes by the slashes in their names, and the graph view nests them by their
// inputs, which is not a hierarchy. So the stacks of both come from the names, and the nesting only
// tells which view this is.
void read_message(const tfprof::GraphNodeProto& root, const ReadHints&, Profile& profile) {
  std::vector<Row>& rows = profile.run().rows;
  bool nests_by_scope = true;
  walk_view(root, [&](const tfprof::GraphNodeProto& node, Tree::Id) {
    const bool is_top = &node == &root && is_synthetic_root_name(node.name);
    const bool is_scope = is_top || has_only(node.children, [&](const auto& child) {
                            std::string_view name = child.name;
                            return take_prefix(name, node.name) && starts_with(name, "/");
                          });
    nests_by_scope &= is_scope;
    // A node that merely groups others, such as the scope "gradients", is not an op.
    const bool only_groups = is_scope && (&node == &root || !node.children.empty()) &&
                             node.run_count == 0 && is_all_zero(own_costs(node).figures);
    if (!only_groups) rows.push_back(graph_node_row(node, {}, Tree::root));
    return Tree::root;
  });
  add_filtered_out(total_costs(root), 0, {}, Tree::root, rows);
  profile.source = nests_by_scope ? "tfprof scope view" : "tfprof graph view";
  profile.hierarchy = Hierarchy::name_path;
}

void read_message(const tfprof::MultiGraphNodeProto& root, const ReadHints&, Profile& profile) {
  const bool by_type = is_op_view(root);
  std::vector<Row>& rows = profile.run().rows;
  bool lists_ops = false;
  walk_view(root, [&](const tfprof::MultiGraphNodeProto& node, Tree::Id parent_site) {
    const bool is_top = &node == &root && is_synthetic_root_name(node.name);
    const std::string_view name = profile.texts.clip(node.name);
    const std::string_view type = by_type && !is_top ? name : "";
    const Tree::Id call_site =
        by_type || is_top ? Tree::root : profile.call_sites.child(parent_site, name);
    // The ops that a node lists stand in its place, unless they cost more than it does.
    const std::size_t first = rows.size();
    for (const auto& op : node.graph_nodes) rows.push_back(graph_node_row(op, type, call_site));
    if (rows.size() != first && add_filtered_out(own_costs(node), first, type, call_site, rows)) {
      lists_ops = true;
      return call_site;
    }
    rows.resize(first);
    if (!type.empty() || !is_all_zero(own_costs(node).figures)) {
      rows.push_back(row_of(name, type, parent_site, own_costs(node)));
    }
    return call_site;
  });
  profile.run().has_ops = !by_type || lists_ops || rows.empty();
  add_filtered_out(total_costs(root), 0, {}, Tree::root, rows);
  profile.source = by_type ? "tfprof op view" : "tfprof code view";
  profile.hierarchy = by_type ? Hierarchy::type : Hierarchy::call_site;
}

}  // namespace profwire::tool
