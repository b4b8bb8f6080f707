// Tells the subgraphs of a TFLite profile that an op called from those that were invoked as
// signatures of their own. A profile does not record who called whom.
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"
#include "tool/profile/stages.hpp"
#include "tool/read/model/fit.hpp"

namespace profwire::tool {
namespace roles {
namespace {

// A subgraph of the profile, other than the run.
struct Other {
  Section* section;
  // The run or the signature whose total includes it, or itself if it is a signature.
  const Section* owner;
};

// The recorder names the events inside an op after the ops around them, as in "Invoke:0/WHILE:3".
// Those are in the total, and are left out here.
std::vector<Other> others_of(Profile& profile) {
  std::set<std::string_view> ops;
  for (const Row& row : profile.run().rows) {
    if (contains(row.name, ":")) ops.insert(row.name);
  }
  std::vector<Other> others;
  for (Section& section : profile.sections) {
    const std::string_view name = section.name;
    const std::string_view outermost = name.substr(0, name.find('/', name.find(':')));
    if (ops.count(name) + ops.count(outermost) != 0 || name == decompression_section_name) continue;
    if (section.role == Role::subgraph) others.push_back({&section, &profile.run()});
  }
  return others;
}

void find_owners_in_model(const Model& model, const Section& run, std::vector<Other>& others) {
  std::set<std::size_t> called;
  bool has_flex_ops = false;  // they name the subgraph that they run only in TensorFlow's terms
  for (const Model::Subgraph& subgraph : model.subgraphs) {
    for (const Model::Op& op : subgraph.ops) {
      called.insert(op.callees.begin(), op.callees.end());
      has_flex_ops |= starts_with(op.type, "Flex");
    }
  }
  std::set<std::size_t> signatures;
  for (const Model::Signature& signature : model.signatures) signatures.insert(signature.subgraph);

  const auto index_of = [](const Section& section) {
    return static_cast<std::size_t>(section.subgraph_index.value_or(0));
  };
  std::map<std::size_t, const Section*> owners;
  const auto claim_all_below = [&](const Section& owner) {
    for (std::vector<std::size_t> pending{index_of(owner)}; !pending.empty();) {
      const std::size_t index = pending.back();
      pending.pop_back();
      if (index >= model.subgraphs.size() || !owners.emplace(index, &owner).second) continue;
      for (const Model::Op& op : model.subgraphs[index].ops) {
        pending.insert(pending.end(), op.callees.begin(), op.callees.end());
      }
    }
  };
  claim_all_below(run);
  for (const Other& other : others) {
    const std::size_t index = index_of(*other.section);
    const bool has_no_caller = called.count(index) == 0 && !has_flex_ops;
    if (signatures.count(index) != 0 || has_no_caller) claim_all_below(*other.section);
  }
  for (Other& other : others) {
    const auto owner = owners.find(index_of(*other.section));
    if (owner != owners.end()) other.owner = owner->second;
  }
}

double time_of(const Section& section) {
  double time = 0;
  for (const Row& row : section.rows) {
    if (is_usable(row.figures[Metric::time])) time += row.figures[Metric::time];
  }
  return time;
}

// What the ops that can call a subgraph account for in one run.
struct Room {
  double time = 0;
  double subgraphs = 0;
  double invocations = 0;

  void add_callers_in(const Section& section) {
    constexpr double any_number = std::numeric_limits<double>::infinity();
    for (const Row& row : section.rows) {
      const auto callees = static_cast<double>(max_callees(row.type.substr(0, row.type.find('/'))));
      // The row may stand for the ops that a table lacks, or for all of a type.
      const bool is_several =
          row.name == unlisted_ops_name || (callees != 0 && row.name == row.type);
      if (!is_several && !can_call_subgraph(row.type)) continue;
      if (is_usable(row.figures[Metric::time])) time += row.figures[Metric::time];
      // A Flex op seldom calls anything, so it accounts for no subgraph by itself.
      subgraphs += is_several ? any_number : callees;
      invocations += row.type == "IF" && !is_several ? row.calls.value_or(any_number) : any_number;
    }
  }
};

// A subgraph that took longer than all the ops that could have called it is a signature. The rest
// were called, if only one signature has such ops and those ops account for all of the rest.
// Otherwise this returns one of the rest.
const Section* find_owners_by_evidence(const Profile& profile, std::vector<Other>& others) {
  Room room;
  room.add_callers_in(profile.run());
  std::vector<const Section*> callers;
  if (room.invocations != 0) callers.push_back(&profile.run());
  for (const Other& other : others) room.add_callers_in(*other.section);
  // A printed table has rounded its figures.
  room.time += 1 + 1e-5 * time_of(profile.run());

  Room left = room;
  std::vector<Other*> rest;
  for (Other& other : others) {
    const Section& section = *other.section;
    Room own;
    own.add_callers_in(section);
    if (room.invocations == 0 || time_of(section) > room.time - own.time) {
      other.owner = &section;
      if (own.invocations != 0) callers.push_back(&section);
      continue;
    }
    rest.push_back(&other);
    left.time -= time_of(section);
    left.subgraphs -= 1;
    left.invocations -= static_cast<double>(section.own_runs) / profile.runs_of(profile.run());
  }
  if (rest.empty()) return nullptr;
  if (callers.size() != 1 || left.time < 0 || left.subgraphs < 0 || left.invocations < -1e-9) {
    return rest.back()->section;
  }
  for (Other* const other : rest) other->owner = callers.front();
  return nullptr;
}

void restate_for_own_runs(Section& section, std::uint64_t own_runs, std::uint64_t runs) {
  section.own_runs = own_runs;
  if (own_runs == 0 || runs == 0) return;
  const auto restated = [&](double figure) {
    return figure * static_cast<double>(runs) / static_cast<double>(own_runs);
  };
  for (Row& row : section.rows) {
    for (double& figure : row.figures.values) figure = restated(figure);
    if (row.calls) row.calls = restated(*row.calls);
    if (row.stddev) row.stddev = *row.stddev * std::sqrt(restated(1));
    if (!row.call_times.max) continue;
    row.max_per_run = *row.call_times.max * std::ceil(row.calls.value_or(1));
  }
}

}  // namespace
}  // namespace roles

bool can_call_subgraph(std::string_view type) {
  return max_callees(type.substr(0, type.find('/'))) != 0 || contains(type, "Flex");
}

std::string settle_subgraphs(const Models& models, Profile& profile) {
  ModelFit fit;
  if (!models.empty()) {
    fit = fit_nodes(models, profile);
    // A device's nested events are not the model's subgraphs. A ModelRuntimeDetails may have names
    // like a device's too.
    const auto inner = InnerSections(profile).of(profile.run());
    const auto holds_events = [&](const Row& row) { return inner.count(row.name) != 0; };
    if (is_from_a_device(profile) &&
        (!fit.error.empty() || !fit.doubt.empty() || has_any(profile.run().rows, holds_events))) {
      fit = {};
      fit.error = fit_events(models, profile);
    }
  }
  if (!fit.error.empty()) return fit.error;
  if (!fit.doubt.empty()) profile.doubts.push_back(fit.doubt);

  std::vector<roles::Other> others = roles::others_of(profile);
  if (fit.model != nullptr) {
    roles::find_owners_in_model(*fit.model, profile.run(), others);
  } else if (const Section* const unsure = roles::find_owners_by_evidence(profile, others)) {
    return "a subgraph such as " + detail::quoted_excerpt(unsure->name) +
           " may have been called by an op, whose time then includes it, or invoked as a signature "
           "of its own; give the model with --model";
  }
  for (const auto& [section, owner] : others) {
    if (owner == &profile.run()) continue;
    section->role = owner == section ? Role::signature : Role::signature_subgraph;
    roles::restate_for_own_runs(*section, owner->own_runs, profile.runs);
  }
  if (fit.model != nullptr) add_layers(models, fit, profile);
  return {};
}

}  // namespace profwire::tool
