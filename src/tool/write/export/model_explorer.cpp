// Writes Model Explorer's custom node data, which has a value for each node of each subgraph.
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tool/common/numbers.hpp"
#include "tool/common/strings.hpp"
#include "tool/write/export/formats.hpp"
#include "tool/write/records.hpp"

namespace profwire::tool {
namespace {

using NodeValues = std::map<std::uint64_t, double>;

// The viewer shows every digit, and 218.2 / 1e3 is 0.21819999999999998. Dividing a whole number of
// nanoseconds gives 0.2182.
double to_milliseconds(double microseconds) { return std::round(microseconds * 1e3) / 1e6; }

// Neither a delegate's ops nor its own row are nodes of the model. The ops are numbered separately,
// and the row is a node that the interpreter appended to the graph.
bool belongs_to_delegate(const Row& row) {
  return starts_with(row.name, "Delegate/") || contains(in_lower_case(row.type), "delegate");
}

struct Overlay {
  std::map<std::string, NodeValues> subgraphs;
  std::size_t rows_left_out = 0;
  bool has_other_models = false;
};

std::vector<const Section*> sections_to_show(const Profile& profile, Metric metric) {
  std::vector<const Section*> sections;
  for (const Section& section : profile.sections) {
    if (!section.is_initialization() && section.has_metric[metric]) sections.push_back(&section);
  }
  std::stable_sort(sections.begin(), sections.end(), [](const Section* a, const Section* b) {
    return a->subgraph_index < b->subgraph_index;
  });
  return sections;
}

Overlay overlay_by_layers(const Profile& profile, Metric metric) {
  std::map<std::size_t, std::vector<const Row*>> rows_by_model;
  Overlay overlay;
  for (const Section* const section : sections_to_show(profile, metric)) {
    overlay.rows_left_out += section->rows.size();
    for (const Row& row : section->rows) {
      if (row.work.layer != nullptr) rows_by_model[row.work.layer->model].push_back(&row);
    }
  }
  if (rows_by_model.empty()) return overlay;
  overlay.has_other_models = rows_by_model.size() > 1;
  std::map<std::size_t, NodeValues*> subgraphs;
  for (const Row* const row : rows_by_model.begin()->second) {
    const Layer& layer = *row->work.layer;
    NodeValues*& values = subgraphs[layer.subgraph];
    if (values == nullptr) values = &overlay.subgraphs[std::string(layer.subgraph_name)];
    (*values)[layer.node] += row->figures[metric];
    --overlay.rows_left_out;
  }
  return overlay;
}

Overlay overlay_by_names(const Profile& profile, Metric metric) {
  Overlay overlay;
  SubgraphNames names;
  for (const Section* const section : sections_to_show(profile, metric)) {
    overlay.rows_left_out += section->rows.size();
    if (!role_spec(section->role).is_subgraph) continue;
    NodeValues& values =
        overlay.subgraphs[names.next(section->name, section->subgraph_index.value_or(0))];
    for (const Row& row : section->rows) {
      const std::optional<std::uint64_t> node = index_in(row.name);
      if (!node || belongs_to_delegate(row)) continue;
      values[*node] += row.figures[metric];
      --overlay.rows_left_out;
    }
  }
  return overlay;
}

void add_overlay(std::string_view subgraph, const NodeValues& values, Metric metric,
                 JsonWriter& json) {
  json.begin_object(subgraph);
  json.begin_object("results");
  for (const auto& [node, value] : values) {
    json.add_record({{"value", metric == Metric::time ? to_milliseconds(value) : value}},
                    std::to_string(node));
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

  const Overlay overlay = job.profile.has_layers ? overlay_by_layers(job.profile, metric)
                                                 : overlay_by_names(job.profile, metric);
  if (job.profile.has_layers && overlay.subgraphs.empty()) {
    return job.diagnostics.error(job.file,
                                 "none of its rows is one node of a model, as they are types, a "
                                 "delegate's, or of several models");
  }
  if (overlay.rows_left_out != 0) {
    job.diagnostics.warning(
        job.file,
        "left out " + counted(overlay.rows_left_out, "row") +
            " with no node in the model, such as a delegate's rows or the program's events" +
            (overlay.has_other_models ? "; an overlay is for one model, which is the first --model"
                                      : ""));
  }

  JsonWriter json(job.output);
  json.begin_object();
  for (const auto& [name, values] : overlay.subgraphs) add_overlay(name, values, metric, json);
  json.end();
  return ExitStatus::done;
}

}  // namespace profwire::tool
