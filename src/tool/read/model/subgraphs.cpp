#include "tool/read/model/subgraphs.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <set>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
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
    const bool is_nested =
        ops.count(name) + ops.count(outermost) != 0 || name == "the ops that decompress";
    if (section.role == Role::subgraph && !is_nested) others.push_back({&section, &profile.run()});
  }
  return others;
}

// A device names an op by its type and its position, as in "ADD:3".
bool is_from_a_device(const Profile& profile) {
  const std::vector<Row>& rows = profile.run().rows;
  return std::all_of(rows.begin(), rows.end(), [](const Row& row) {
    return row.name != row.type && row.stem == row.type;
  });
}

void find_owners_in_model(const Model& model, const Section& run, std::vector<Other>& others) {
  std::vector<bool> is_called(model.subgraphs.size());
  bool has_flex_ops = false;  // they name the subgraph that they run only in TensorFlow's terms
  for (const Model::Subgraph& subgraph : model.subgraphs) {
    for (const Model::Op& op : subgraph.ops) {
      for (const std::size_t callee : op.callees) is_called[callee] = true;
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
    const bool has_no_caller = index < is_called.size() && !is_called[index] && !has_flex_ops;
    if (signatures.count(index) != 0 || has_no_caller) claim_all_below(*other.section);
  }
  for (Other& other : others) {
    const auto owner = owners.find(index_of(*other.section));
    if (owner != owners.end()) other.owner = owner->second;
  }
}

constexpr double any_number = std::numeric_limits<double>::infinity();

// What some subgraphs took, or what some ops can account for.
struct Work {
  double time = 0;
  double subgraphs = 0;
  double invocations = 0;

  void add(const Work& more) {
    time += more.time;
    subgraphs += more.subgraphs;
    invocations += more.invocations;
  }
};

double time_of(const Row& row) {
  return is_usable(row.figures[Metric::time]) ? row.figures[Metric::time] : 0;
}

// A table that was cut short has this row for the ops that it lacks.
constexpr std::string_view unlisted_ops = "(not listed)";

bool may_call(const Row& row) { return row.name == unlisted_ops || can_call_subgraph(row.type); }

bool may_call(const Section& section) {
  return std::any_of(section.rows.begin(), section.rows.end(), [](const Row& row) {
    return may_call(row);
  });
}

Work work_of(const Section& section) {
  Work work{0, 1, section.rows.empty() || section.has_only_types() ? 0 : any_number};
  for (const Row& row : section.rows) {
    work.time += time_of(row);
    work.invocations = std::min(work.invocations, row.calls.value_or(0));
  }
  return work;
}

// A Flex op seldom calls anything, so it accounts for no subgraph by itself.
Work work_that_fits_in(const Section& section) {
  Work work;
  for (const Row& row : section.rows) {
    if (!may_call(row)) continue;
    const auto callees = static_cast<double>(max_callees(row.type.substr(0, row.type.find('/'))));
    const bool is_several_ops = row.name == unlisted_ops || (callees != 0 && row.name == row.type);
    work.add({time_of(row),
              is_several_ops ? any_number : callees,
              row.type == "IF" && !is_several_ops ? row.calls.value_or(any_number) : any_number});
  }
  return work;
}

// A subgraph that took longer than all the ops that could have called it is a signature. The rest
// were called, if only one signature has such ops and those ops account for all of the rest.
// Otherwise this returns one of the rest.
const Section* find_owners_by_evidence(const Section& run, std::vector<Other>& others) {
  Work room = work_that_fits_in(run);
  for (const Other& other : others) room.add(work_that_fits_in(*other.section));
  // A printed table has rounded its figures.
  const double rounding = 1 + 1e-5 * work_of(run).time;

  std::vector<const Section*> callers;
  if (may_call(run)) callers.push_back(&run);
  std::vector<Other*> rest;
  Work of_rest;
  for (Other& other : others) {
    const Work work = work_of(*other.section);
    const double time_in_other_callers = room.time - work_that_fits_in(*other.section).time;
    if (room.invocations == 0 || work.time > time_in_other_callers + rounding) {
      other.owner = other.section;
      if (may_call(*other.section)) callers.push_back(other.section);
    } else {
      rest.push_back(&other);
      of_rest.add(work);
    }
  }
  if (rest.empty()) return nullptr;
  if (callers.size() != 1 || of_rest.time > room.time + rounding ||
      of_rest.subgraphs > room.subgraphs || of_rest.invocations > room.invocations * (1 + 1e-9)) {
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
    if (row.call_times.max)
      row.max_per_run = *row.call_times.max * std::ceil(row.calls.value_or(1));
  }
}

}  // namespace
}  // namespace roles

bool can_call_subgraph(std::string_view type) {
  return max_callees(type.substr(0, type.find('/'))) != 0 || contains(type, "Flex");
}

std::string settle_subgraphs(const Models& models, Profile& profile) {
  ModelFit fit = models.empty() ? ModelFit() : fit_nodes(models, profile);
  if (!models.empty() && roles::is_from_a_device(profile)) {
    // Its subgraphs are not the model's. A ModelRuntimeDetails may have such names too.
    if (fit.model == nullptr || !fit.doubt.empty())
      fit = {nullptr, check_recorded_events(models, profile), {}};
  }
  if (!fit.error.empty()) return fit.error;
  if (!fit.doubt.empty()) profile.doubts.push_back(fit.doubt);

  std::vector<roles::Other> others = roles::others_of(profile);
  if (fit.model != nullptr) {
    roles::find_owners_in_model(*fit.model, profile.run(), others);
  } else if (const Section* const unsure = roles::find_owners_by_evidence(profile.run(), others)) {
    return "a subgraph such as " + detail::quoted_excerpt(unsure->name) +
           " may have been called by an op, whose time then includes it, or invoked as a signature "
           "of its own; give the model with --model";
  }
  for (const auto& [section, owner] : others) {
    if (owner == &profile.run()) continue;
    section->role = owner == section ? Role::signature : Role::signature_subgraph;
    roles::restate_for_own_runs(*section, owner->own_runs, profile.runs);
  }
  return {};
}

}  // namespace profwire::tool
