#include "tool/read/model/events.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <numeric>
#include <optional>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/profile/stages.hpp"
#include "tool/read/model/fit.hpp"
#include "tool/read/model/layers.hpp"
#include "tool/read/model/positions.hpp"

namespace profwire::tool {
namespace events {
namespace {

using detail::quoted_excerpt;
using CallsByType = std::map<std::string_view, double>;

// A subgraph that may have run inside an event.
struct Invoked {
  const OpsByType* ops;
  std::optional<double> times = {};  // in a run
};

double count_in(const Invoked& subgraph, std::string_view type) {
  const auto found = subgraph.ops->find(type);
  return found != subgraph.ops->end() ? found->second.count : 0;
}

// A type tells how often a subgraph ran, once that is known of the others that have the type.
std::optional<double> times_of(const Invoked& subgraph, const std::vector<Invoked>& all,
                               const CallsByType& calls) {
  for (const auto& [type, ops] : *subgraph.ops) {
    if (type.empty()) continue;
    std::optional<double> left = calls.at(type);
    for (const Invoked& other : all) {
      if (&other == &subgraph || count_in(other, type) == 0) continue;
      left = other.times ? sum_if_known(left, -*other.times * count_in(other, type)) : std::nullopt;
    }
    if (left) return *left > 1e-12 * calls.at(type) ? *left / ops.count : 0;
  }
  return std::nullopt;
}

// The row is one layer if only one op of its type ran. Otherwise it has their mean MACs.
Work work_of_merged(const Row& row, const std::vector<Invoked>& subgraphs) {
  if (row.is_stage) return {};
  const Layer* layer = nullptr;
  double count = 0;
  double constant_bytes = 0;
  double calls = 0;
  std::optional<double> macs = 0;
  for (const Invoked& subgraph : subgraphs) {
    if (subgraph.times == 0.0 || count_in(subgraph, row.type) == 0) continue;
    const OpsOfType& ops = subgraph.ops->at(row.type);
    layer = ops.first;
    count += ops.count;
    constant_bytes += ops.constant_bytes;
    calls += subgraph.times.value_or(0) * ops.count;
    macs =
        ops.macs && subgraph.times ? sum_if_known(macs, *subgraph.times * *ops.macs) : std::nullopt;
  }
  if (count == 1) return Work::of(*layer);
  if (count == 0) return {};
  return {nullptr, macs ? std::optional(*macs / calls) : std::nullopt, constant_bytes, {}};
}

class EventMatcher {
 public:
  EventMatcher(const Models& models, Profile& profile)
      : models_(models), profile_(profile), types_(models), every_model_(models.size()) {
    std::iota(every_model_.begin(), every_model_.end(), 0);
  }

  std::string match() {
    // Each section comes with the row that it is inside, whose layer is known by then.
    std::vector<std::pair<Section*, const Row*>> sections{{&profile_.run(), nullptr}};
    std::vector<bool> is_listed(profile_.sections.size());
    const InnerSections inner_sections(profile_);
    for (std::size_t i = 0; i != sections.size(); ++i) {
      const auto [section, outer] = sections[i];
      if (std::string error = match_section(*section, outer); !error.empty()) return error;
      const auto inner = inner_sections.of(*section);
      for (const Row& row : section->rows) {
        const auto found = inner.find(row.name);
        if (found == inner.end() || is_listed[found->second]) continue;
        is_listed[found->second] = true;
        sections.emplace_back(&profile_.sections[found->second], &row);
      }
    }
    // Ops that do not fit are held against the models that were not found. If there are none, they
    // are those of a model that was not given.
    std::vector<std::size_t> unseen;
    std::set_difference(every_model_.begin(),
                        every_model_.end(),
                        found_.begin(),
                        found_.end(),
                        std::back_inserter(unseen));
    if (misfit_ != nullptr)
      return fit_positions(models_, unseen, types_, *misfit_, has_lost_events()).error;
    if (!found_.empty() || profile_.run().rows.empty()) return {};
    const Model& model = models_.front();
    if (model.subgraphs[0].ops.empty())
      return misfit_text(models_.size(), model, "the model has no ops");
    return misfit_text(models_.size(),
                       model,
                       op_text(model, 0, 0) +
                           ", and no event of the profile starts a run of it; TFLite Micro reports "
                           "no ops if it is built with TF_LITE_STRIP_ERROR_STRINGS");
  }

 private:
  bool has_lost_events() const { return profile_.dropped_events != 0; }

  std::string match_section(Section& section, const Row* outer) {
    CallsByType calls;
    bool repeats_a_type = false;
    for (const Row& row : section.rows) {
      if (!types_.is_op(row)) continue;
      repeats_a_type |= !calls.emplace(row.type, row.calls.value_or(1)).second;
    }
    if (outer != nullptr && !outer->is_stage && max_callees(outer->type) != 0) {
      return outer->work.layer != nullptr ? match_called_ops(section, *outer->work.layer, calls)
                                          : "";
    }
    // A message that has lost its facts no longer says which sections are stages.
    if (outer == nullptr || section.role == Role::stage || repeats_a_type) {
      match_by_position(section, outer != nullptr ? outer->type : profile_.model_name);
    } else if (!calls.empty()) {
      match_wrapped_models(section, calls);
    }
    return {};
  }

  void match_by_position(Section& section, std::string_view name) {
    const auto fit_to = [&](const std::vector<std::size_t>& tried) {
      return fit_positions(models_, tried, types_, section, has_lost_events());
    };
    PositionFit fit = fit_to(every_model_);
    for (const std::size_t model : every_model_) {
      if (!fit.is_unsure_of_the_model || !models_[model].is_named(name)) continue;
      if (PositionFit alone = fit_to({model}); alone.error.empty()) fit = std::move(alone);
    }
    if (misfit_ == nullptr && !fit.error.empty()) misfit_ = &section;
    found_.insert(fit.models.begin(), fit.models.end());
    for (std::size_t i = 0; i != fit.layers.size(); ++i) {
      if (fit.layers[i] != nullptr) section.rows[i].work = Work::of(*fit.layers[i]);
    }
    if (fit.unsure == nullptr || std::exchange(has_warned_, true)) return;
    profile_.warnings.push_back(
        quoted_excerpt(fit.unsure->name) +
        (fit.is_unsure_of_the_model
             ? " may be an op of several models, so it has no layer; give each model a stage or a "
               "dump with the name of its file"
             : " fits several of the model's ops, as when the runs differ, so it has no layer; a "
               "stage around Invoke() keeps them apart"));
  }

  // The events inside an op, or inside an event of the program's, are merged by tag.
  std::string match_called_ops(Section& section, const Layer& caller, const CallsByType& calls) {
    const Model& model = models_[caller.model];
    const auto& callees = model.subgraphs[caller.subgraph].ops[caller.node].callees;
    // Only StableHLO's ops, which TFLite Micro lacks, call more than two.
    if (callees.size() > 2) return {};
    std::vector<Invoked> subgraphs;
    for (const std::size_t callee : std::set(callees.begin(), callees.end())) {
      subgraphs.push_back({&ops_of(model.subgraphs[callee])});
    }
    for (const auto& entry : calls) {
      const auto has_it = [&](const Invoked& one) { return count_in(one, entry.first) != 0; };
      if (std::any_of(subgraphs.begin(), subgraphs.end(), has_it)) continue;
      return misfit_text(1,
                         model,
                         "the profile has " + quoted_excerpt(entry.first) + " inside " +
                             quoted_excerpt(section.name) + ", and no called subgraph has one");
    }
    const auto did_not_run = [&](const Invoked& one) { return !may_have_run(one, calls); };
    subgraphs.erase(std::remove_if(subgraphs.begin(), subgraphs.end(), did_not_run),
                    subgraphs.end());
    count_invocations(subgraphs, calls);
    for (Row& row : section.rows) row.work = work_of_merged(row, subgraphs);
    return {};
  }

  // Models ran inside an event of the program's if their types together are those of its ops.
  void match_wrapped_models(Section& section, const CallsByType& calls) {
    std::vector<Invoked> subgraphs;
    std::set<std::size_t> present;
    CallsByType unexplained = calls;
    for (const std::size_t model : every_model_) {
      const Invoked subgraph{&ops_of(models_[model].subgraphs[0])};
      if (!may_have_run(subgraph, calls)) continue;
      subgraphs.push_back(subgraph);
      present.insert(model);
      for (const auto& entry : calls) {
        if (count_in(subgraph, entry.first) != 0) unexplained.erase(entry.first);
      }
    }
    if (!unexplained.empty()) return;
    found_.merge(present);
    // If the calls do not add up, a model that was not given may have some of the same types.
    if (!count_invocations(subgraphs, calls)) return;
    for (Row& row : section.rows) row.work = work_of_merged(row, subgraphs);
  }

  bool may_have_run(const Invoked& subgraph, const CallsByType& calls) const {
    return has_lost_events() ||
           std::all_of(subgraph.ops->begin(), subgraph.ops->end(), [&](const auto& entry) {
             return entry.first.empty() || calls.count(entry.first) != 0;
           });
  }

  // Sets how often each subgraph ran. Returns false, and sets none, unless whole invocations give
  // exactly the calls of every type.
  bool count_invocations(std::vector<Invoked>& subgraphs, const CallsByType& calls) const {
    if (has_lost_events()) return false;
    std::vector<Invoked> counted = subgraphs;
    for (std::size_t round = 0; round != counted.size(); ++round) {
      for (Invoked& subgraph : counted) {
        if (!subgraph.times) subgraph.times = times_of(subgraph, counted, calls);
      }
    }
    const auto runs = static_cast<double>(profile_.runs);
    for (const auto& [type, recorded] : calls) {
      double expected = 0;
      for (const Invoked& subgraph : counted) {
        if (!subgraph.times) return false;
        expected += std::round(*subgraph.times * runs) * count_in(subgraph, type);
      }
      if (expected != std::round(recorded * runs)) return false;
    }
    subgraphs = counted;
    return true;
  }

  const OpsByType& ops_of(const Model::Subgraph& subgraph) {
    const auto [entry, is_new] = ops_by_subgraph_.try_emplace(&subgraph);
    if (is_new) entry->second = ops_by_type(subgraph.ops);
    return entry->second;
  }

  const Models& models_;
  Profile& profile_;
  OpTypes types_;
  std::vector<std::size_t> every_model_;
  std::map<const Model::Subgraph*, OpsByType> ops_by_subgraph_;
  std::set<std::size_t> found_;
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
