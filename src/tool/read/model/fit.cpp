#include "tool/read/model/fit.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace fitting {
namespace {

using detail::quoted_excerpt;
using Ops = std::vector<Model::Op>;
using Types = std::set<std::string_view>;

// Such as: node 3 of subgraph 0 is "ADD" in the model.
std::string op_text(const Model& model, std::size_t subgraph, std::size_t node) {
  const std::string_view type = model.subgraphs[subgraph].ops[node].type;
  return "node " + std::to_string(node) + " of subgraph " + std::to_string(subgraph) + " is " +
         (type.empty() ? "a newer op than profwire knows" : quoted_excerpt(type)) + " in the model";
}

std::string misfit_text(const Models& models, const Model& nearest, const std::string& why) {
  return (models.size() == 1 ? "it does not fit the model "
                             : "it fits none of the models, and comes nearest to ") +
         nearest.name + ": " + why;
}

Types types_of(const Ops& ops) {
  Types types;
  for (const Model::Op& op : ops) types.insert(op.type);
  return types;
}

// TFLite's profiles.

struct NodeFit {
  std::string misfit;
  std::string doubt;
  std::size_t matched_rows = 0;
};

// TFLite appends what an op says of itself, as in "TfLiteFlexDelegate/Erf".
std::string_view without_suffix(std::string_view type) { return type.substr(0, type.find('/')); }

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
      const std::int64_t index = section.role == Role::run ? static_cast<std::int64_t>(run_index)
                                                           : section.subgraph_index.value_or(0);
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
    const Types types = types_of(ops);
    std::vector<bool> has_row(ops.size());
    Types unnumbered;  // of the rows that stand for a type, or are from an old table
    std::vector<const Row*> extra;
    bool is_delegated = false;
    for (const Row* row : rows) {
      std::string_view digits = split_index(row->name).index;
      const std::optional<std::uint64_t> node = take_decimal(digits);
      const std::string_view type =
          types.count(row->type) != 0 ? row->type : without_suffix(row->type);
      if (starts_with(row->name, "Delegate/") || starts_with(row->type, "Delegate/")) {
        is_delegated = true;  // and the number is the delegate's own
      } else if (node && *node < ops.size()) {
        const auto at = static_cast<std::size_t>(*node);
        if (!type.empty() && !ops[at].may_be(type)) {
          return op_text(model_, index, at) + ", and " + quoted_excerpt(type) + " in the profile";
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

// The recorder's profiles.

// A streaming model ends some runs here.
constexpr std::string_view streaming_op = "CIRCULAR_BUFFER";

// The top-level events must be whole runs of the models' subgraphs 0, with the program's own events
// anywhere among them. An event is an op if it has a builtin type or one that a model has.
class EventMatcher {
 public:
  EventMatcher(const Models& models, const Profile& profile) : models_(models), profile_(profile) {
    for (const Model& model : models) {
      for (std::size_t i = 0; i != model.subgraphs.size(); ++i) {
        const Types types = types_of(model.subgraphs[i].ops);
        all_types_.insert(types.begin(), types.end());
        if (i != 0) called_types_.insert(types.begin(), types.end());
      }
    }
    all_types_.erase("");
  }

  std::string match() {
    std::string error = match_top_level();
    std::set<std::size_t> wrapped;  // the models that ran inside an event of the program's
    for (const Section& section : profile_.sections) {
      if (&section == &profile_.run() || section.is_initialization()) continue;
      // A section is named after the events around it, as in "Invoke:0/WHILE:3".
      const std::string_view path = split_index(section.name).stem;
      if (max_callees(path.substr(0, path.find(':'))) == 0) {
        wrapped.merge(models_that_make_up(section));
      } else if (error.empty()) {
        error = match_called_ops(section);
      }
    }
    // If every model has been found there, the top-level ops are those of one that was not given.
    if (wrapped.size() == models_.size()) return {};
    if (!error.empty() || has_found_ops_ || !wrapped.empty() || profile_.run().rows.empty()) {
      return error;
    }
    if (ops_of(0).empty()) return misfit_text(models_, models_[0], "the model has no ops");
    return misfit_at({0, 0}, "no event of the profile starts a run of it");
  }

 private:
  // The index of a model's next op, and that of the model. The last in a set has come furthest.
  using Place = std::pair<std::size_t, std::size_t>;
  using Places = std::set<Place>;

  // Only several models of the same ops, or runs that differ, give a model more than one place.
  static constexpr std::size_t max_places_for_each_model = 256;

  bool is_op(std::string_view tag) const {
    return all_types_.count(tag) != 0 || is_builtin_op(tag);
  }
  const Ops& ops_of(std::size_t model) const { return models_[model].subgraphs[0].ops; }

  std::string misfit_at(Place place, const std::string& instead) const {
    const Model& model = models_[place.second];
    return misfit_text(models_,
                       model,
                       op_text(model, 0, place.first) + ", and " + instead +
                           (has_ended_a_run_ ? "; if other models ran too, give each with --model"
                                             : ""));
  }

  void add_starts(Places& places) const {
    for (std::size_t model = 0; model != models_.size(); ++model) {
      if (!ops_of(model).empty()) places.emplace(0, model);
    }
  }

  // Adds where an event can lead from `before`. Returns false if it can follow none of them.
  bool step(const Places& before, std::string_view tag, Places& after) {
    bool can_follow = !is_op(tag);
    if (can_follow) after.insert(before.begin(), before.end());
    for (const auto& [next, model] : before) {
      if (!ops_of(model)[next].may_be(tag)) continue;
      can_follow = has_found_ops_ = true;
      const bool is_last = next + 1 == ops_of(model).size();
      if (!is_last) after.emplace(next + 1, model);
      if (is_last || tag == streaming_op) add_starts(after);
      has_ended_a_run_ |= is_last;
    }
    return can_follow;
  }

  // Where runs differ, several rows have one position, and each must follow some earlier row.
  std::string match_top_level() {
    Places places;
    add_starts(places);
    if (places.empty()) return {};
    const std::vector<Row>& rows = profile_.run().rows;
    for (auto row = rows.begin(); row != rows.end();) {
      Places after;
      for (const auto position = split_index(row->name).index;
           row != rows.end() && split_index(row->name).index == position;
           ++row) {
        if (step(places, row->type, after)) continue;
        return misfit_at(*places.rbegin(), "the profile has " + quoted_excerpt(row->name));
      }
      places = std::move(after);
      if (places.size() > max_places_for_each_model * models_.size()) {
        return "its events can be matched to the models' ops in too many ways; leave out --model";
      }
    }
    if (places.begin()->first == 0 || profile_.dropped_events != 0) return {};
    return misfit_at(*places.rbegin(), "the profile ends before it");
  }

  // Nested events are merged by tag, so they have no order.
  std::string match_called_ops(const Section& section) const {
    for (const Row& row : section.rows) {
      if (!is_op(row.type) || called_types_.count(row.type) != 0) continue;
      return misfit_text(models_,
                         models_.front(),
                         "the profile has " + quoted_excerpt(row.type) + " inside " +
                             quoted_excerpt(section.name) + ", and no called subgraph has one");
    }
    return {};
  }

  // Returns the models whose types together are those of the ops in the section.
  std::set<std::size_t> models_that_make_up(const Section& section) const {
    Types types;
    for (const Row& row : section.rows) {
      if (is_op(row.type)) types.insert(row.type);
    }
    const auto has_run = [&](const Model::Op& op) {
      return op.type.empty() || types.count(op.type) != 0 || profile_.dropped_events != 0;
    };
    std::set<std::size_t> present;
    Types unexplained = types;
    for (std::size_t model = 0; model != models_.size() && !types.empty(); ++model) {
      if (!std::all_of(ops_of(model).begin(), ops_of(model).end(), has_run)) continue;
      present.insert(model);
      for (const Model::Op& op : ops_of(model)) unexplained.erase(op.type);
    }
    return unexplained.empty() ? present : std::set<std::size_t>();
  }

  const Models& models_;
  const Profile& profile_;
  Types all_types_;
  Types called_types_;
  bool has_found_ops_ = false;
  bool has_ended_a_run_ = false;
};

}  // namespace
}  // namespace fitting

ModelFit fit_nodes(const Models& models, const Profile& profile) {
  ModelFit nearest;
  std::size_t most_rows = 0;
  for (const Model& model : models) {
    fitting::NodeMatcher matcher(model, profile);
    for (const std::size_t run : fitting::possible_runs(model, profile.run())) {
      const fitting::NodeFit fit = matcher.match(run);
      if (fit.misfit.empty() && fit.doubt.empty()) return {&model, {}, {}};
      if (nearest.model != nullptr) continue;
      if (fit.misfit.empty()) {
        nearest = {&model, {}, "for the model " + model.name + ", " + fit.doubt};
      } else if (nearest.error.empty() || fit.matched_rows > most_rows) {
        nearest.error = fitting::misfit_text(models, model, fit.misfit);
        most_rows = fit.matched_rows;
      }
    }
  }
  return nearest;
}

std::string check_recorded_events(const Models& models, const Profile& profile) {
  return models.empty() ? std::string() : fitting::EventMatcher(models, profile).match();
}

}  // namespace profwire::tool
