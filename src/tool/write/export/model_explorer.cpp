// Writes Model Explorer's custom node data, which has a value for each node of each subgraph.
#include <cmath>
#include <cstddef>
#include <map>
#include <set>
#include <string>

#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/records.hpp"

namespace profwire::tool {
namespace {

struct Overlay {
  std::map<std::string, std::map<std::uint64_t, double>> subgraphs;  // by name, then by node
  std::size_t rows_left_out = 0;
};

// With --model, the layers give the nodes of the first model that ran. Without, the indexes in the
// rows' names do. Neither a delegate's ops nor its own row are nodes: the ops are numbered
// separately, and the row is a node that the interpreter appended to the graph.
Overlay overlay_of(const Profile& profile, Metric metric) {
  std::multimap<std::optional<std::int32_t>, const Section*> sections;
  std::set<std::size_t> models;
  for (const Section& section : profile.sections) {
    if (section.is_initialization() || !section.has_metric[metric]) continue;
    sections.emplace(section.subgraph_index, &section);
    for (const Row& row : section.rows) {
      if (row.work.layer != nullptr) models.insert(row.work.layer->model);
    }
  }
  Overlay overlay;
  SubgraphNames names;
  std::map<std::size_t, std::map<std::uint64_t, double>*> nodes_by_subgraph;
  for (const auto& [index, section] : sections) {
    const bool goes_by_names = !profile.has_layers && role_spec(section->role).is_subgraph;
    auto* const nodes =
        goes_by_names ? &overlay.subgraphs[names.next(section->name, index.value_or(0))] : nullptr;
    for (const Row& row : section->rows) {
      const Layer* const layer = row.work.layer;
      const bool is_delegated =
          starts_with(row.name, "Delegate/") || contains(in_lower_case(row.type), "delegate");
      if (layer != nullptr && layer->model == *models.begin()) {
        auto*& known = nodes_by_subgraph[layer->subgraph];
        if (known == nullptr) known = &overlay.subgraphs[std::string(layer->subgraph_name)];
        (*known)[layer->node] += row.figures[metric];
      } else if (const auto node = index_in(row.name); goes_by_names && node && !is_delegated) {
        (*nodes)[*node] += row.figures[metric];
      } else {
        ++overlay.rows_left_out;
      }
    }
  }
  return overlay;
}

}  // namespace

ExitStatus write_model_explorer(const ExportJob& job) {
  if (job.profile.producer != "TFLite") {
    return job.error("a Model Explorer overlay needs a TFLite profile, not " +
                     std::string(job.profile.message_type));
  }
  const Metric metric = job.unit.metric;
  const Overlay overlay = overlay_of(job.profile, metric);
  if (job.profile.has_layers && overlay.subgraphs.empty()) {
    return job.error(
        "none of its rows is one node of a model, as they are types, a "
        "delegate's, or of several models");
  }
  if (overlay.rows_left_out != 0) {
    job.warning("left out " + counted(overlay.rows_left_out, "row") + " with no node in " +
                (job.profile.has_layers ? "the first --model" : "the model") +
                ", such as a delegate's rows or the program's events");
  }
  JsonWriter json(job.output);
  json.begin_object();
  for (const auto& [name, nodes] : overlay.subgraphs) {
    json.begin_object(name);
    json.begin_object("results");
    for (const auto& [node, value] : nodes) {
      // The viewer shows every digit, so milliseconds are made of whole nanoseconds.
      const double shown = metric == Metric::time ? std::round(value * 1e3) / 1e6 : value;
      json.add_record({{"value", shown}}, std::to_string(node));
    }
    json.end();
    json.begin_array("gradient");
    json.add_record({{"stop", 0.0}, {"bgColor", "green"}});
    json.add_record({{"stop", 1.0}, {"bgColor", "red"}});
    json.end();
    json.end();
  }
  json.end();
  return ExitStatus::done;
}

}  // namespace profwire::tool
