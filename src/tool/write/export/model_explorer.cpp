// Writes Model Explorer's custom node data, which has a value for each node of each subgraph.
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/records.hpp"

namespace profwire::tool {
namespace {

// The key is the length of a node's index and then its digits, so that "2" sorts before "10".
using NodeValues = std::map<std::pair<std::size_t, std::string_view>, double>;

// The viewer shows every digit, and 218.2 / 1e3 is 0.21819999999999998. Dividing a whole number of
// nanoseconds gives 0.2182.
double to_milliseconds(double microseconds) { return std::round(microseconds * 1e3) / 1e6; }

// Neither a delegate's ops nor its own row are nodes of the model. The ops are numbered separately,
// and the row is a node that the interpreter appended to the graph.
bool belongs_to_delegate(const Row& row) {
  return starts_with(row.name, "Delegate/") || contains(in_lower_case(row.type), "delegate");
}

void add_overlay(std::string_view subgraph, const NodeValues& values, Metric metric,
                 JsonWriter& json) {
  json.begin_object(subgraph);
  json.begin_object("results");
  for (const auto& [node, value] : values) {
    json.add_record({{"value", metric == Metric::time ? to_milliseconds(value) : value}},
                    node.second);
  }
  json.end();
  json.begin_array("gradient");
  json.add_record({{"stop", 0.0}, {"bgColor", std::string_view("green")}});
  json.add_record({{"stop", 1.0}, {"bgColor", std::string_view("red")}});
  json.end();
  json.end();
}

}  // namespace

ExitStatus write_model_explorer(const ExportJob& job) {
  if (job.profile.producer != "TFLite") {
    return job.diagnostics.error(job.file,
                                 "a Model Explorer overlay needs a TFLite profile, not " +
                                     std::string(job.profile.message_type));
  }
  const Metric metric = job.unit.metric;

  std::map<std::string_view, NodeValues> subgraphs;
  std::size_t without_node = 0;
  for (const Section& section : job.profile.sections) {
    if (section.is_initialization() || !section.has_metric[metric]) continue;
    if (!role_spec(section.role).is_subgraph) {
      without_node += section.rows.size();
      continue;
    }
    NodeValues& values = subgraphs[section.name];
    for (const Row& row : section.rows) {
      const std::string_view node = split_index(row.name).index;
      if (node.empty() || belongs_to_delegate(row)) {
        ++without_node;
      } else {
        values[{node.size(), node}] += row.figures[metric];
      }
    }
  }
  if (without_node != 0) {
    job.diagnostics.warning(
        job.file,
        "left out " + counted(without_node, "row") +
            " with no node in the model, such as a delegate's rows or nested events");
  }

  JsonWriter json(job.output);
  json.begin_object();
  for (const auto& [name, values] : subgraphs) add_overlay(name, values, metric, json);
  json.end();
  return ExitStatus::done;
}

}  // namespace profwire::tool
