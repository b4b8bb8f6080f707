#include "tool/read/model/fit.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/model/layers.hpp"

namespace profwire::tool {
namespace fitting {
namespace {

using detail::quoted_excerpt;
using Ops = std::vector<Model::Op>;
using Types = std::set<std::string_view>;

struct NodeFit {
  std::string misfit;
  std::string doubt;
  std::string other_name;
  std::size_t matched_rows = 0;
};

// TFLite appends what an op says of itself, as in "TfLiteFlexDelegate/Erf".
std::string_view without_suffix(std::string_view type) { return type.substr(0, type.find('/')); }

// The number in such a row's name is the delegate's own.
bool is_of_a_delegate(const Row& row) {
  return starts_with(row.name, "Delegate/") || starts_with(row.type, "Delegate/");
}

std::int64_t index_of(const Section& section, std::size_t run_index) {
  return section.role == Role::run ? static_cast<std::int64_t>(run_index)
                                   : section.subgraph_index.value_or(0);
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

// Returns why the rows that the model has no node for cannot be a delegate's, or an empty string.
// A delegate's node is appended to the model's, in place of at least one of them. So are the ops of
// a composite that TFLite has inlined.
std::string check_extra_rows(const std::vector<const Row*>& rows, std::size_t index,
                             bool has_composites, bool lacks_ops) {
  for (const Row* row : rows) {
    const std::string_view node = split_index(row->name).index;
    const bool is_builtin = is_builtin_op(without_suffix(row->type));
    if (is_builtin ? has_composites : lacks_ops || node.empty()) continue;
    return (node.empty() ? "an op" : "node " + std::string(node.substr(0, 20))) + " of subgraph " +
           std::to_string(index) + " is " + quoted_excerpt(row->type) +
           " in the profile, and the model has no such op";
  }
  return {};
}

bool has_applied_a_delegate(const Profile& profile) {
  const auto applies = [](const Row& row) { return row.type == "ModifyGraphWithDelegate"; };
  return std::any_of(profile.sections.begin(), profile.sections.end(), [&](const Section& section) {
    return std::any_of(section.rows.begin(), section.rows.end(), applies);
  });
}

class NodeMatcher {
 public:
  NodeMatcher(const Model& model, const Profile& profile)
      : model_(model), profile_(profile), has_delegate_(has_applied_a_delegate(profile)) {}

  NodeFit match(std::size_t run_index) {
    fit_ = {};
    std::map<std::int64_t, std::vector<const Row*>> rows_by_subgraph;
    for (const Section& section : profile_.sections) {
      if (!role_spec(section.role).is_subgraph) continue;
      const std::int64_t index = index_of(section, run_index);
      for (const Row& row : section.rows) {
        // A called subgraph has this row even if none of its ops ran.
        if (row.type != "AllocateTensors") rows_by_subgraph[index].push_back(&row);
      }
    }
    for (const auto& [index, rows] : rows_by_subgraph) {
      fit_.misfit = static_cast<std::uint64_t>(index) < model_.subgraphs.size()
                        ? match_subgraph(rows, static_cast<std::size_t>(index))
                        : "the profile has a subgraph " + std::to_string(index) +
                              ", and the model has " +
                              detail::counted(model_.subgraphs.size(), "subgraph");
      if (!fit_.misfit.empty()) break;
    }
    return fit_;
  }

 private:
  std::string match_subgraph(const std::vector<const Row*>& rows, std::size_t index) {
    const Ops& ops = model_.subgraphs[index].ops;
    const OpsByType types = ops_by_type(ops);
    std::vector<bool> has_row(ops.size());
    Types unnumbered;  // of the rows that stand for a type, or are from an old table
    std::vector<const Row*> extra;
    bool is_delegated = false;
    for (const Row* row : rows) {
      const std::optional<std::uint64_t> node = index_in(row->name);
      const std::string_view type =
          types.count(row->type) != 0 ? row->type : without_suffix(row->type);
      if (is_of_a_delegate(*row)) {
        is_delegated = true;
      } else if (node && *node < ops.size()) {
        const auto at = static_cast<std::size_t>(*node);
        if (!type.empty() && !ops[at].may_be(type)) {
          return op_text(model_, index, at) + ", and " + quoted_excerpt(type) + " in the profile";
        }
        // TFLite takes the names in every subgraph from the tensors of subgraph 0.
        if (index == 0 && fit_.other_name.empty() && has_another_name(*row, ops[at].layer)) {
          fit_.other_name = row->name;
        }
        has_row[at] = true;
        ++fit_.matched_rows;
      } else if (!node && !type.empty() && types.count(type) != 0) {
        unnumbered.insert(type);
        ++fit_.matched_rows;
      } else {
        extra.push_back(row);
      }
    }

    std::size_t missing = 0;
    while (missing != ops.size() &&
           (has_row[missing] || unnumbered.count(ops[missing].type) != 0)) {
      ++missing;
    }
    const bool lacks_ops = missing != ops.size();
    if (!extra.empty()) {
      return check_extra_rows(extra, index, types.count("STABLEHLO_COMPOSITE") != 0, lacks_ops);
    }
    if (!lacks_ops || is_delegated || !profile_.doubts.empty()) return {};

    // The whole profile of a smaller model has no gap. But some delegates have no rows, and the
    // profiler stops when a loop fills its buffer.
    const bool has_gap = std::find(has_row.rbegin(), has_row.rend(), true).base() >
                         has_row.begin() + static_cast<std::ptrdiff_t>(missing);
    const bool ends_in_a_loop = missing != 0 && ops[missing - 1].type == "WHILE";
    std::string text = op_text(model_, index, missing) + ", and the profile lacks it";
    if (!has_gap && !ends_in_a_loop && !has_delegate_) return text;
    fit_.doubt = text + ", as when a delegate reports no ops or the profiler's buffer was full";
    return {};
  }

  const Model& model_;
  const Profile& profile_;
  bool has_delegate_;
  NodeFit fit_;
};

// LiteRT 2 does not say which signature it ran.
std::set<std::size_t> possible_runs(const Model& model, const Section& run) {
  if (run.subgraph_index) return {static_cast<std::size_t>(*run.subgraph_index)};
  std::set<std::size_t> indices{0};
  for (const Model::Signature& signature : model.signatures) indices.insert(signature.subgraph);
  return indices;
}

// Only a damaged profile has several sections of one subgraph.
void add_layers_of(const Ops& ops, const std::vector<Section*>& sections, Profile& profile) {
  const OpsByType types = ops_by_type(ops);
  std::vector<bool> is_counted(ops.size());
  Types counted_types;
  const bool is_invoked_once = sections.front()->has_a_total_of_its_own();
  for (Section* const section : sections) {
    for (Row& row : section->rows) {
      const std::optional<std::uint64_t> node = index_in(row.name);
      if (is_of_a_delegate(row) || row.type == "AllocateTensors") continue;
      if (node && *node < ops.size()) {
        row.work = Work::of(ops[static_cast<std::size_t>(*node)].layer);
        is_counted[static_cast<std::size_t>(*node)] = true;
      } else if (row.name == row.type && is_invoked_once) {
        set_work_of_type(types, row);
        if (row.work.macs) counted_types.insert(row.type);
      }
    }
  }
  // The ops that a delegate ran have no rows, and neither have the subgraphs that they call.
  std::optional<double>& unlisted = sections.front()->unlisted_macs;
  for (const Model::Op& op : ops) {
    const bool has_row = is_counted[op.layer.node] || counted_types.count(op.type) != 0;
    if (has_macs(op.type) && !op.layer.macs) unlisted.reset();
    if (has_row) continue;
    profile.hidden_layers.insert(&op.layer);
    if (!op.callees.empty() || (op.layer.macs && !is_invoked_once)) unlisted.reset();
    unlisted = sum_if_known(unlisted, op.layer.macs.value_or(0));
  }
}

}  // namespace
}  // namespace fitting

std::string op_text(const Model& model, std::size_t subgraph, std::size_t node) {
  const std::string_view type = model.subgraphs[subgraph].ops[node].type;
  return "node " + std::to_string(node) + " of subgraph " + std::to_string(subgraph) + " is " +
         (type.empty() ? "a newer op than profwire knows" : detail::quoted_excerpt(type)) +
         " in the model";
}

std::string misfit_text(std::size_t tried, const Model& nearest, const std::string& why) {
  return (tried == 1 ? "it does not fit the model "
                     : "it fits none of the models, and comes nearest to ") +
         nearest.name + ": " + why;
}

ModelFit fit_nodes(const Models& models, const Profile& profile) {
  ModelFit best;
  std::tuple<bool, bool, bool> best_merit;
  std::size_t most_rows = 0;
  for (const Model& model : models) {
    fitting::NodeMatcher matcher(model, profile);
    for (const std::size_t run : fitting::possible_runs(model, profile.run())) {
      const fitting::NodeFit fit = matcher.match(run);
      if (!fit.misfit.empty()) {
        if (best.model != nullptr || (!best.error.empty() && fit.matched_rows <= most_rows))
          continue;
        best.error = misfit_text(models.size(), model, fit.misfit);
        most_rows = fit.matched_rows;
        continue;
      }
      const std::tuple merit(fit.doubt.empty(),
                             fit.other_name.empty(),
                             model.is_named(profile.name_of_model()));
      best.has_a_rival |= merit == best_merit;
      if (best.model != nullptr && merit <= best_merit) continue;
      const std::string doubt = "for the model " + model.name + ", " + fit.doubt;
      best = {&model, run, {}, fit.doubt.empty() ? "" : doubt, fit.other_name};
      best_merit = merit;
    }
  }
  return best;
}

void add_layers(const ModelFit& fit, Profile& profile) {
  if (fit.has_a_rival || !fit.other_name.empty()) {
    profile.run().unlisted_macs.reset();
    profile.warnings.push_back(
        (fit.other_name.empty() ? "several models or signatures have its ops"
                                : detail::quoted_excerpt(fit.other_name) + " has another name in " +
                                      fit.model->name + ", as if another model ran") +
        ", so the rows have no layers");
    return;
  }
  std::map<std::size_t, std::vector<Section*>> sections;
  for (Section& section : profile.sections) {
    const auto index = static_cast<std::size_t>(fitting::index_of(section, fit.run));
    if (role_spec(section.role).is_subgraph && index < fit.model->subgraphs.size()) {
      sections[index].push_back(&section);
    }
  }
  for (const auto& [index, of_subgraph] : sections) {
    fitting::add_layers_of(fit.model->subgraphs[index].ops, of_subgraph, profile);
  }
}

}  // namespace profwire::tool
