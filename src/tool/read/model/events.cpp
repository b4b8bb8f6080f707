// Holds a recorder's events against the models.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/profile/stages.hpp"
#include "tool/read/model/fit.hpp"

namespace profwire::tool {
namespace events {
namespace {

using detail::quoted_excerpt;

// A recorder numbers its rows by their position in a run or a stage. Those must be whole runs of
// the models, with the program's own events anywhere among them.
struct PositionFit {
  std::string error;
  std::vector<std::set<const Layer*>> readings = {};  // for each row; null for the program's own
};

using Place = const Model::Op*;  // the op that comes next, or null between runs

struct Move {
  std::size_t row;
  Place from;
  Place to;
  const Layer* layer;  // null if the row is the program's own
};

// Where runs differ, several rows have one position.
struct Position {
  std::vector<Move> moves;
  double calls = 0;
};

struct Walk {
  const OpTypes& types;
  const Section& section;
  std::vector<Place> firsts = {};
  std::map<Place, const Model*> lasts = {};

  void add_moves(std::size_t i, Place from, std::vector<Move>& moves) const {
    const Row& row = section.rows[i];
    if (row.is_stage || types.count(row.type) == 0) moves.push_back({i, from, from, nullptr});
    for (const Place op : from != nullptr ? std::vector{from} : firsts) {
      if (row.is_stage || !op->may_be(row.type)) continue;
      const bool is_last = lasts.count(op) != 0;
      if (!is_last) moves.push_back({i, from, op + 1, &op->layer});
      if (is_last || may_end_a_run(row.type)) moves.push_back({i, from, nullptr, &op->layer});
    }
  }

  // Names the op of the model that has come furthest.
  PositionFit misfit(const std::set<Place>& places, const std::string& instead) const {
    Place furthest = firsts.back();
    for (const Place op : places) {
      if (op != nullptr && op->layer.node > furthest->layer.node) furthest = op;
    }
    const Model& model = *lasts.lower_bound(furthest)->second;  // its ops are one array
    const auto where = section.role == Role::run ? "the profile" : quoted_excerpt(section.name);
    const std::string why = op_text(furthest->layer) + ", and " + where + instead +
                            "; if other models ran too, give each with --model";
    return {misfit_text(firsts.size(), model, why)};
  }
};

using CallsByType = std::map<std::string_view, double>;  // in all runs together
// The subgraphs that may have run inside an event, and how often each did if that is known.
using Invoked = std::map<const Model::Subgraph*, std::optional<double>>;

bool has_type(const Invoked& subgraphs, std::string_view type) {
  return has_any(subgraphs, [&](const auto& entry) { return entry.first->types.count(type) != 0; });
}

// A type tells how often a subgraph ran, once that is known of the others that have the type.
// Returns false, and sets nothing, unless whole invocations give exactly the calls of every type.
bool count_invocations(Invoked& subgraphs, CallsByType left) {
  Invoked open = subgraphs;
  Invoked counted;
  for (std::size_t round = 0; round != subgraphs.size() && !open.empty(); ++round) {
    for (const auto& [subgraph, unknown] : subgraphs) {
      if (open.erase(subgraph) == 0) continue;
      const auto& types = subgraph->types;
      const auto telling = find_where(types, [&](const auto& entry) {
        return !entry.first.empty() && !has_type(open, entry.first);
      });
      if (telling == types.end()) {
        open[subgraph] = unknown;
        continue;
      }
      const double times = std::floor(std::max(left[telling->first], 0.0) / telling->second.count);
      counted[subgraph] = times;
      for (const auto& [type, ops] : types) left[type] -= type.empty() ? 0 : times * ops.count;
    }
  }
  if (!open.empty() || has_any(left, [](auto& entry) { return entry.second != 0; })) return false;
  subgraphs = counted;
  return true;
}

// The row is one layer if only one op of its type ran. Otherwise it has their mean MACs.
Work work_of_merged(const Row& row, const Invoked& subgraphs) {
  Model::OpsOfType sum;
  double calls = 0;
  for (const auto& [subgraph, times] : subgraphs) {
    if (row.is_stage || times == 0.0 || subgraph->types.count(row.type) == 0) continue;
    const Model::OpsOfType& ops = subgraph->types.at(row.type);
    sum.first = ops.first;
    sum.count += ops.count;
    sum.constant_bytes += ops.constant_bytes;
    sum.macs = ops.macs && times ? sum_if_known(sum.macs, *times * *ops.macs) : std::nullopt;
    calls += times.value_or(0) * ops.count;
  }
  if (sum.count < 2) return sum.first != nullptr ? Work::of(*sum.first) : Work();
  if (sum.macs) *sum.macs /= calls;
  return {nullptr, sum.macs, sum.constant_bytes, {}};
}

class EventMatcher {
 public:
  EventMatcher(const Models& models, Profile& profile)
      : models_(models), profile_(profile), types_(op_types_of_a_device(models)) {
    for (const Model& model : models) every_model_.push_back(&model);
  }

  std::string match() {
    // Each section comes with the row that it is inside, whose layer is known by then.
    std::vector<std::pair<Section*, const Row*>> sections{{&profile_.run(), nullptr}};
    std::set<std::size_t> listed;
    const InnerSections inner_sections(profile_);
    for (std::size_t i = 0; i != sections.size(); ++i) {
      const auto [section, outer] = sections[i];
      if (std::string error = match_section(*section, outer); !error.empty()) return error;
      const auto inner = inner_sections.of(*section);
      for (const Row& row : section->rows) {
        const auto found = inner.find(row.name);
        if (found == inner.end() || !listed.insert(found->second).second) continue;
        sections.emplace_back(&profile_.sections[found->second], &row);
      }
    }
    // Ops that do not fit are held against the models that were not found. If there are none, they
    // are those of a model that was not given.
    erase_where(every_model_, [&](const Model* model) { return found_.count(model->number) != 0; });
    if (misfit_ != nullptr) return fit_to(every_model_, *misfit_).error;
    if (!found_.empty() || profile_.run().rows.empty()) return {};
    return misfit_text(models_.size(),
                       models_.front(),
                       "no event of the profile starts a run of it; TFLite Micro reports no ops if "
                       "it is built with TF_LITE_STRIP_ERROR_STRINGS");
  }

 private:
  bool has_lost_events() const { return profile_.dropped_events != 0; }

  // A pass forwards lists the moves through the models that each row allows, and a pass backwards
  // keeps those from which the rest can follow. If events were lost, the last ops may be missing.
  PositionFit fit_to(const std::vector<const Model*>& tried, const Section& section) const {
    const std::vector<Row>& rows = section.rows;
    Walk walk{types_, section};
    for (const Model* const model : tried) {
      const std::vector<Model::Op>& ops = model->subgraphs[0].ops;
      if (ops.empty()) continue;
      walk.firsts.push_back(&ops.front());
      walk.lasts.emplace(&ops.back(), model);
    }
    if (walk.firsts.empty()) return {};

    std::vector<Position> all;
    std::set<Place> places{nullptr};
    // Only several models of the same ops, or runs that differ, give a model more than one place.
    std::size_t work_left = 65536 + 64 * tried.size() * rows.size();
    for (std::size_t i = 0; i != rows.size();) {
      auto& [moves, calls] = all.emplace_back();
      const std::string_view index = split_index(rows[i].name).index;
      for (; i != rows.size() && split_index(rows[i].name).index == index; ++i) {
        if (places.size() > work_left) return {"it fits in too many ways; leave out --model"};
        work_left -= places.size();
        calls += rows[i].calls.value_or(1);
        for (const Place place : places) walk.add_moves(i, place, moves);
        if (moves.empty() || moves.back().row != i) {
          return walk.misfit(places, " has " + quoted_excerpt(rows[i].name));
        }
      }
      places.clear();
      for (const Move& move : moves) places.insert(move.to);
    }
    if (!has_lost_events() && places.count(nullptr) == 0)
      return walk.misfit(places, " ends before it");

    PositionFit fit{{}, std::vector<std::set<const Layer*>>(rows.size())};
    if (!has_lost_events()) places = {nullptr};
    double later_calls = 0;
    for (auto position = all.rbegin(); position != all.rend(); ++position) {
      // If the next position has fewer calls, some runs ended here.
      if (position->calls > later_calls * (1 + 1e-9)) places.insert(nullptr);
      later_calls = position->calls;
      const std::set<Place> after = std::exchange(places, {});
      for (const Move& move : position->moves) {
        if (after.count(move.to) == 0) continue;
        places.insert(move.from);
        fit.readings[move.row].insert(move.layer);
      }
    }
    return fit;
  }

  // The events inside an op, or inside an event of the program's, are merged by tag.
  std::string match_section(Section& section, const Row* outer) {
    CallsByType calls;
    bool repeats_a_type = false;
    for (const Row& row : section.rows) {
      if (row.is_stage || types_.count(row.type) == 0) continue;
      const double count = std::round(row.calls.value_or(1) * profile_.runs_of(profile_.run()));
      repeats_a_type |= !calls.emplace(row.type, count).second;
    }
    if (outer != nullptr && !outer->is_stage && max_callees(outer->type) != 0) {
      if (outer->work.layer != nullptr) return match_called_ops(section, *outer->work.layer, calls);
    } else if (outer == nullptr || section.role == Role::stage || repeats_a_type) {
      // A message that has lost its facts does not say which sections are stages.
      match_by_position(section, outer != nullptr ? outer->type : profile_.model_name);
    } else if (!calls.empty()) {
      match_wrapped_models(section, calls);
    }
    return {};
  }

  // Of models with the same ops, the one that ran is the one whose file is called `name`.
  void match_by_position(Section& section, std::string_view name) {
    PositionFit fit = fit_to(every_model_, section);
    for (const Model& model : models_) {
      if (!model.is_named(name)) continue;
      PositionFit alone = fit_to({&model}, section);
      if (alone.error.empty()) fit = std::move(alone);
    }
    if (misfit_ == nullptr && !fit.error.empty()) misfit_ = &section;
    for (std::size_t i = 0; i != fit.readings.size(); ++i) {
      const std::set<const Layer*>& layers = fit.readings[i];
      for (const Layer* const layer : layers) {
        if (layer == nullptr) continue;
        found_.insert(layer->model);
        if (layers.size() == 1) section.rows[i].work = Work::of(*layer);
      }
      if (layers.size() < 2 || std::exchange(has_warned_, true)) continue;
      profile_.warnings.push_back(
          quoted_excerpt(section.rows[i].name) +
          " may be an op of several models, or of runs that differ, so it has no layer; put a "
          "stage around each Invoke(), with the name of the model's file");
    }
  }

  std::string match_called_ops(Section& section, const Layer& caller, const CallsByType& calls) {
    const Model& model = models_[caller.model];
    const auto& callees = model.subgraphs[caller.subgraph].ops[caller.node].callees;
    // Only StableHLO's ops, which TFLite Micro lacks, call more than two.
    if (callees.size() > 2) return {};
    Invoked subgraphs;
    for (const std::size_t callee : callees) subgraphs.try_emplace(&model.subgraphs[callee]);
    for (const auto& entry : calls) {
      if (has_type(subgraphs, entry.first)) continue;
      const auto op = quoted_excerpt(entry.first) + " inside " + quoted_excerpt(section.name);
      return misfit_text(1, model, "the profile has " + op + ", and no called subgraph has one");
    }
    for (const std::size_t callee : callees) {
      if (!may_have_run(model.subgraphs[callee], calls)) subgraphs.erase(&model.subgraphs[callee]);
    }
    if (!has_lost_events()) count_invocations(subgraphs, calls);
    for (Row& row : section.rows) row.work = work_of_merged(row, subgraphs);
    return {};
  }

  // Models ran inside an event of the program's if their types together are those of its ops.
  void match_wrapped_models(Section& section, const CallsByType& calls) {
    Invoked subgraphs;
    std::set<std::size_t> present;
    for (const Model& model : models_) {
      if (!may_have_run(model.subgraphs[0], calls)) continue;
      subgraphs.try_emplace(&model.subgraphs[0]);
      present.insert(model.number);
    }
    if (has_any(calls, [&](auto& entry) { return !has_type(subgraphs, entry.first); })) return;
    found_.merge(present);
    // If the calls do not add up, a model that was not given may have some of the same types.
    if (has_lost_events() || !count_invocations(subgraphs, calls)) return;
    for (Row& row : section.rows) row.work = work_of_merged(row, subgraphs);
  }

  bool may_have_run(const Model::Subgraph& subgraph, const CallsByType& calls) const {
    return has_lost_events() || has_only(subgraph.types, [&](const auto& entry) {
             return entry.first.empty() || calls.count(entry.first) != 0;
           });
  }

  const Models& models_;
  Profile& profile_;
  OpTypes types_;
  std::vector<const Model*> every_model_;
  std::set<std::size_t> found_;      // the numbers of the models that may have run
  const Section* misfit_ = nullptr;  // the first run or stage that fits no model
  bool has_warned_ = false;
};

}  // namespace
}  // namespace events

std::string fit_events(const Models& models, Profile& profile) {
  if (models.empty()) return {};
  std::string error = events::EventMatcher(models, profile).match();
  finish_layers(models, true, profile);
  return error;
}

}  // namespace profwire::tool
