#include "tool/read/model/fit.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace fitting {
namespace {

using detail::quoted_excerpt;
using Rows = std::vector<const Row*>;

// TFLite appends what an op says of itself, as in "TfLiteFlexDelegate/Erf".
std::string_view without_suffix(std::string_view type) { return type.substr(0, type.find('/')); }

// The number in such a row's name is the delegate's own.
bool is_of_a_delegate(const Row& row) {
  return starts_with(row.name, "Delegate/") || starts_with(row.type, "Delegate/");
}

std::size_t index_of(const Section& section, const ModelFit& fit) {
  if (section.role == Role::run) return fit.run;
  return static_cast<std::size_t>(section.subgraph_index.value_or(0));
}

// TFLite names a row after its outputs, as in "[a, b]:3", and a CSV has tabs for the commas. It has
// "Unknown" for a tensor with no name, and LiteRT 2 has no names at all.
bool has_another_name(const Row& row, const Layer& layer) {
  const auto start_of = [](std::string_view name) {
    return name.substr(0, name.find_first_of(",\t]"));
  };
  std::string_view outputs = row.stem;
  if (!take_prefix(outputs, "[") || layer.name.empty()) return false;
  return start_of(outputs) != start_of(layer.name) &&
         !is_one_of(start_of(outputs), "Unknown Builtin Delegate");
}

// Returns why the rows are not those of the subgraph, or an empty string.
std::string match_subgraph(const Rows& rows, std::size_t index, const Profile& profile,
                           bool has_delegate, ModelFit& fit) {
  const auto& [name, tensors, ops, types] = fit.model->subgraphs[index];
  std::vector<bool> has_row(ops.size());
  OpTypes unnumbered;  // of the rows that stand for a type, or are from an old table
  Rows extra;
  bool is_delegated = false;
  for (const Row* row : rows) {
    const std::optional<std::uint64_t> node = index_in(row->name);
    const auto type = types.count(row->type) != 0 ? row->type : without_suffix(row->type);
    if (is_of_a_delegate(*row)) {
      is_delegated = true;
    } else if (node && *node < ops.size()) {
      const Model::Op& op = ops[static_cast<std::size_t>(*node)];
      if (!type.empty() && !op.may_be(type)) {
        return op_text(op.layer) + ", and " + quoted_excerpt(type) + " in the profile";
      }
      // TFLite takes the names in every subgraph from the tensors of subgraph 0.
      if (index == 0 && fit.other_name.empty() && has_another_name(*row, op.layer)) {
        fit.other_name = row->name;
      }
      has_row[op.layer.node] = true;
      ++fit.matched_rows;
    } else if (!node && !type.empty() && types.count(type) != 0) {
      unnumbered.insert(type);
      ++fit.matched_rows;
    } else {
      extra.push_back(row);
    }
  }
  const auto missing = find_where(ops, [&](const Model::Op& op) {
    return !has_row[op.layer.node] && unnumbered.count(op.type) == 0;
  });

  // A delegate's node is appended to the model's, in place of at least one of them. So are the ops
  // of a composite that TFLite has inlined.
  for (const Row* row : extra) {
    const bool is_appended = is_builtin_op(without_suffix(row->type))
                                 ? types.count("STABLEHLO_COMPOSITE") != 0
                                 : missing != ops.end() || !index_in(row->name);
    if (is_appended) continue;
    return "the profile has " + quoted_excerpt(row->name) + " of the type " +
           quoted_excerpt(row->type) + ", and subgraph " + std::to_string(index) +
           " has no such op";
  }
  if (missing == ops.end() || !extra.empty() || is_delegated || !profile.doubts.empty()) return {};

  // The whole profile of a smaller model has no gap. But some delegates have no rows, and the
  // profiler stops when a loop fills its buffer.
  const bool has_gap =
      std::count(has_row.begin() + (missing - ops.begin()), has_row.end(), true) != 0;
  const bool ends_in_a_loop = missing != ops.begin() && missing[-1].type == "WHILE";
  std::string text = op_text(missing->layer) + ", and the profile lacks it";
  if (!has_gap && !ends_in_a_loop && !has_delegate) return text;
  fit.doubt = "for the model " + fit.model->name + ", " + text +
              ", as when a delegate reports no ops or the profiler's buffer was full";
  return {};
}

std::string match_model(const Profile& profile, ModelFit& fit) {
  std::map<std::size_t, Rows> rows_by_subgraph;
  bool has_delegate = false;
  for (const Section& section : profile.sections) {
    for (const Row& row : section.rows) {
      has_delegate |= row.type == "ModifyGraphWithDelegate";
      // A called subgraph has this row even if none of its ops ran.
      if (!role_spec(section.role).is_subgraph || row.type == "AllocateTensors") continue;
      rows_by_subgraph[index_of(section, fit)].push_back(&row);
    }
  }
  for (const auto& [index, rows] : rows_by_subgraph) {
    if (index >= fit.model->subgraphs.size()) {
      return "the profile has a subgraph " + std::to_string(index) + ", and the model has not";
    }
    std::string misfit = match_subgraph(rows, index, profile, has_delegate, fit);
    if (!misfit.empty()) return misfit;
  }
  return {};
}

// LiteRT 2 does not say which signature it ran.
std::set<std::size_t> possible_runs(const Model& model, const Section& run) {
  if (run.subgraph_index) return {static_cast<std::size_t>(*run.subgraph_index)};
  std::set<std::size_t> indices{0};
  for (const Model::Signature& signature : model.signatures) indices.insert(signature.subgraph);
  return indices;
}

// Only a damaged profile has several sections of one subgraph.
void add_layers_of(const Model::Subgraph& subgraph, const std::vector<Section*>& sections,
                   Profile& profile) {
  std::set<const Layer*> counted;
  OpTypes counted_types;
  const bool is_invoked_once = sections.front()->has_a_total_of_its_own();
  for (Section* const section : sections) {
    for (Row& row : section->rows) {
      const std::optional<std::uint64_t> node = index_in(row.name);
      if (is_of_a_delegate(row) || row.type == "AllocateTensors") continue;
      if (node && *node < subgraph.ops.size()) {
        row.work = Work::of(subgraph.ops[static_cast<std::size_t>(*node)].layer);
        counted.insert(row.work.layer);
      } else if (row.name == row.type && is_invoked_once) {
        set_work_of_type(subgraph, row);
        if (row.work.macs) counted_types.insert(row.type);
      }
    }
  }
  // The ops that a delegate ran have no rows, and neither have the subgraphs that they call.
  std::optional<double>& unlisted = sections.front()->unlisted_macs;
  for (const Model::Op& op : subgraph.ops) {
    if (has_macs(op.type) && !op.layer.macs) unlisted.reset();
    if (counted.count(&op.layer) != 0 || counted_types.count(op.type) != 0) continue;
    profile.hidden_layers.insert(&op.layer);
    if (!op.callees.empty() || (op.layer.macs && !is_invoked_once)) unlisted.reset();
    unlisted = sum_if_known(unlisted, op.layer.macs.value_or(0));
  }
}

}  // namespace
}  // namespace fitting

std::string op_text(const Layer& layer) {
  const std::string type =
      layer.type.empty() ? "a newer op than profwire knows" : detail::quoted_excerpt(layer.type);
  return "node " + std::to_string(layer.node) + " of subgraph " + std::to_string(layer.subgraph) +
         " is " + type + " in the model";
}

std::string misfit_text(std::size_t tried, const Model& nearest, const std::string& why) {
  if (tried == 1) return "it does not fit the model " + nearest.name + ": " + why;
  return "it fits none of the models, and comes nearest to " + nearest.name + ": " + why;
}

ModelFit fit_nodes(const Models& models, const Profile& profile) {
  const auto merit = [&](const ModelFit& fit) {
    return std::tuple(fit.error.empty() ? SIZE_MAX : fit.matched_rows,
                      fit.doubt.empty(),
                      fit.other_name.empty(),
                      fit.model->is_named(profile.name_of_model()));
  };
  ModelFit best;
  for (const Model& model : models) {
    for (const std::size_t run : fitting::possible_runs(model, profile.run())) {
      ModelFit fit{&model, run};
      fit.error = fitting::match_model(profile, fit);
      best.has_a_rival |= best.model != nullptr && merit(fit) == merit(best);
      if (best.model == nullptr || merit(fit) > merit(best)) best = fit;
    }
  }
  if (!best.error.empty()) best.error = misfit_text(models.size(), *best.model, best.error);
  return best;
}

void add_layers(const Models& models, const ModelFit& fit, Profile& profile) {
  std::string why_not = fit.has_a_rival ? "several models or signatures have its ops" : "";
  if (!fit.other_name.empty()) {
    why_not = detail::quoted_excerpt(fit.other_name) + " has another name in " + fit.model->name +
              ", as if another model ran";
  }
  if (!why_not.empty()) {
    profile.run().unlisted_macs.reset();
    profile.warnings.push_back(why_not + ", so the rows have no layers");
    return finish_layers(models, false, profile);
  }
  std::map<std::size_t, std::vector<Section*>> sections;
  for (Section& each : profile.sections) {
    if (role_spec(each.role).is_subgraph) sections[fitting::index_of(each, fit)].push_back(&each);
  }
  for (const auto& [index, of_subgraph] : sections) {
    if (index >= fit.model->subgraphs.size()) break;
    fitting::add_layers_of(fit.model->subgraphs[index], of_subgraph, profile);
  }
  finish_layers(models, false, profile);
}

}  // namespace profwire::tool
