// Reads TFLite's ModelProfilingData and BenchmarkProfilingData.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tool/common/strings.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

namespace tfl = tflite_profiling;
using TfliteOps = Repeated<tfl::OpProfileData>;

std::int64_t first_run_order(const tfl::SubGraphProfilingData& subgraph) {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  for (const auto& op : subgraph.per_op_profiles) first = std::min(first, *op.run_order);
  return first;
}

// Returns the subgraph that is the run, or null if no subgraph has ops. That is subgraph 0 if it
// has ops. Otherwise another signature was invoked, and it is the subgraph that started first.
const tfl::SubGraphProfilingData* entry_subgraph(const tfl::ModelProfilingData& model) {
  const tfl::SubGraphProfilingData* entry = nullptr;
  std::int64_t entry_start = 0;
  for (const auto& subgraph : model.subgraph_profiles) {
    if (subgraph.per_op_profiles.empty()) continue;
    if (*subgraph.subgraph_index == 0) return &subgraph;
    const std::int64_t start = first_run_order(subgraph);
    if (entry == nullptr || start < entry_start) {
      entry = &subgraph;
      entry_start = start;
    }
  }
  return entry;
}

// Returns the value with the most votes, or 0 if there are none. A tie goes to the smallest value,
// because times_called is rounded down, which can only make a quotient too large.
std::uint64_t most_common(const std::map<std::int64_t, std::size_t>& votes) {
  const auto winner =
      std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
        return a.second < b.second;
      });
  return winner == votes.end() ? 0 : static_cast<std::uint64_t>(winner->first);
}

// The schema has no number of runs, so each op votes for its count of calls in all runs
// divided by its calls in one: a count of 60 with times_called 3 means 20 runs. If no op has
// times_called, the counts themselves vote. Returns 0 if there are no counts either.
std::uint64_t infer_runs(const TfliteOps& ops) {
  std::map<std::int64_t, std::size_t> quotients;
  std::map<std::int64_t, std::size_t> counts;
  for (const auto& op : ops) {
    const std::int64_t count = *op.inference_microseconds->count;
    if (count > 0) ++counts[count];
    if (*op.times_called > 0 && count >= *op.times_called) ++quotients[count / *op.times_called];
  }
  return most_common(quotients.empty() ? counts : quotients);
}

std::optional<double> calls_per_run(const tfl::OpProfileData& op, std::uint64_t runs) {
  const std::int64_t count = *op.inference_microseconds->count;
  if (count > 0 && runs != 0) return static_cast<double>(count) / static_cast<double>(runs);
  if (*op.times_called > 0) return static_cast<double>(*op.times_called);
  return std::nullopt;
}

double cost_per_run(const tfl::OpProfilingStat& stat, std::uint64_t runs, double calls) {
  const auto sum = static_cast<double>(*stat.sum);
  if (*stat.sum != 0 && runs != 0) return sum / static_cast<double>(runs);
  return *stat.avg != 0 ? static_cast<double>(*stat.avg) * calls : sum;
}

// benchmark_model truncates both stddev and variance to whole numbers, so the root of the variance
// is more precise: a variance of 8 gives 2.83, where stddev says 2. The root is used if it agrees
// with the stated stddev.
double stddev_per_call(const tfl::OpProfilingStat& stat) {
  const auto stated = static_cast<double>(*stat.stddev);
  const double from_variance = std::sqrt(static_cast<double>(*stat.variance));
  if (stated == 0 && from_variance == 0 && *stat.min != *stat.max && *stat.count > 0) {
    // Both were truncated to 0, yet the calls differ, so the variance lies between 0 and 1. Use the
    // larger of two lower bounds: whole numbers whose mean has the fractional part f have a
    // variance of at least f(1 - f), and n numbers with the range r at least r² / 2n.
    const auto count = static_cast<double>(*stat.count);
    const double fraction = static_cast<double>(*stat.sum % *stat.count) / count;
    const double range = static_cast<double>(*stat.max) - static_cast<double>(*stat.min);
    const double min_variance = std::max(fraction * (1 - fraction), range * range / (2 * count));
    return std::sqrt(std::min(min_variance, 1.0));
  }
  return !stat.stddev || (from_variance >= stated && from_variance < stated + 1) ? from_variance
                                                                                 : stated;
}

// The calls of a run are taken to be independent, so their variances add up.
std::optional<double> stddev_per_run(const tfl::OpProfilingStat& stat, double calls) {
  if ((!stat.stddev && !stat.variance) || *stat.count == 1) return std::nullopt;
  return stddev_per_call(stat) * std::sqrt(calls);
}

// Leaves out extremes that cannot be true. A writer may leave zeros where it measured nothing, and
// an op with no calls has the limits of int64.
CallTimes call_times_of(const tfl::OpProfilingStat& stat) {
  const auto figure = [](Optional<std::int64_t> field) {
    return field ? std::optional(static_cast<double>(*field)) : std::nullopt;
  };
  if (stat.count == 0) return {};
  if (!stat.max) return {{}, {}, figure(stat.first), figure(stat.last)};
  const std::int64_t mean = *stat.count > 0 && stat.sum ? *stat.sum / *stat.count : *stat.avg;
  // A recorder's dump rounds the sum and the extremes separately, so the mean may exceed the
  // maximum by 1.
  const bool is_possible = *stat.min <= *stat.max && *stat.max >= 0 &&
                           (mean <= *stat.max || (*stat.max != 0 && mean - 1 == *stat.max));
  if (!is_possible) return {};
  return {figure(stat.min), figure(stat.max), figure(stat.first), figure(stat.last)};
}

// A delegate's ops all have the type DelegateOpInvoke. Their real type is in the name, as in
// "Delegate/CONV_2D:4".
std::string_view op_type(const tfl::OpProfileData& op, std::string_view stem) {
  constexpr std::string_view prefix = "Delegate/";
  const bool is_in_name = *op.node_type == "DelegateOpInvoke" && starts_with(stem, prefix);
  return is_in_name ? stem.substr(prefix.size()) : op.node_type->view();
}

Row tflite_row(const tfl::OpProfileData& op, std::uint64_t runs) {
  const tfl::OpProfilingStat& time = *op.inference_microseconds;
  Row row;
  row.name = *op.name;
  row.stem = split_index(row.name).stem;
  row.type = op_type(op, row.stem);
  row.calls = calls_per_run(op, runs);
  const double calls = row.calls.value_or(1);
  row.figures[Metric::time] =
      time.sum || time.avg ? cost_per_run(time, runs, calls) : missing_figure;
  row.figures[Metric::memory] = 1024 * cost_per_run(*op.mem_kb, runs, calls);
  row.stddev = stddev_per_run(time, calls);
  row.call_times = call_times_of(time);
  if (row.call_times.max) row.max_per_run = *row.call_times.max * std::ceil(calls);
  if (op.run_order) row.run_order = static_cast<double>(*op.run_order);
  return row;
}

Section read_ops(const TfliteOps& ops, Role role, std::string_view name, std::uint64_t runs) {
  std::vector<const tfl::OpProfileData*> ordered;
  ordered.reserve(ops.size());
  for (const auto& op : ops) ordered.push_back(&op);
  std::stable_sort(ordered.begin(), ordered.end(), [](const auto* a, const auto* b) {
    return *a->run_order < *b->run_order;
  });

  Section section;
  section.role = role;
  section.name = name;
  section.rows.reserve(ops.size());
  for (const tfl::OpProfileData* op : ordered) {
    section.rows.push_back(tflite_row(*op, runs));
    const tfl::OpProfilingStat& time = *op->inference_microseconds;
    if (time.sum || time.avg) section.has_metric[Metric::time] = true;
  }
  return section;
}

Section read_subgraph(const tfl::SubGraphProfilingData& subgraph, Role role, std::uint64_t runs,
                      TextStore& texts) {
  std::string_view name = *subgraph.subgraph_name;
  if (name.empty()) name = texts.keep(default_subgraph_name(*subgraph.subgraph_index));
  Section section = read_ops(subgraph.per_op_profiles, role, name, runs);
  section.subgraph_index = *subgraph.subgraph_index;
  section.own_runs = section.is_initialization() ? runs : infer_runs(subgraph.per_op_profiles);
  return section;
}

// Returns the subgraphs that have ops, except the entry subgraph.
std::vector<const tfl::SubGraphProfilingData*> other_subgraphs(
    const tfl::ModelProfilingData& model) {
  const tfl::SubGraphProfilingData* const entry = entry_subgraph(model);
  std::vector<const tfl::SubGraphProfilingData*> others;
  for (const auto& subgraph : model.subgraph_profiles) {
    if (&subgraph != entry && !subgraph.per_op_profiles.empty()) others.push_back(&subgraph);
  }
  return others;
}

void read_delegates(const tfl::ModelProfilingData& model, Role role, std::uint64_t runs,
                    Profile& profile) {
  for (const auto& delegate : model.delegate_profiles) {
    const TfliteOps& ops = delegate.per_op_profiles;
    if (ops.empty()) continue;
    profile.sections.push_back(
        read_ops(ops, role, *delegate.delegate_name, runs != 0 ? runs : infer_runs(ops)));
  }
}

void doubt_repeated_entry(const tfl::ModelProfilingData& model,
                          const tfl::SubGraphProfilingData& entry, Profile& profile) {
  for (const auto* other : other_subgraphs(model)) {
    if (!entry.subgraph_index || other->subgraph_index != entry.subgraph_index) continue;
    return profile.doubts.push_back(
        "subgraph " + std::to_string(*entry.subgraph_index) +
        " is listed twice, as if several messages were joined; the total is the first one's");
  }
}

void read_initialization(const tfl::ModelProfilingData& model, Profile& profile) {
  std::uint64_t runs = 0;
  if (const auto* const entry = entry_subgraph(model)) {
    runs = infer_runs(entry->per_op_profiles);
    profile.sections.push_back(read_subgraph(*entry, Role::initialization, runs, profile.texts));
  }
  const Role role = Role::subgraph_initialization;
  for (const auto* subgraph : other_subgraphs(model)) {
    profile.sections.push_back(read_subgraph(*subgraph, role, runs, profile.texts));
  }
  read_delegates(model, role, runs, profile);
}

}  // namespace

void read_message(const tfl::ModelProfilingData& message, const ReadHints& /*hints*/,
                  Profile& profile) {
  profile.source = "TFLite";
  profile.in_run_order = true;
  profile.has_whole_microseconds = true;
  if (const auto* const entry = entry_subgraph(message)) {
    if (profile.runs == 0) profile.runs = infer_runs(entry->per_op_profiles);
    profile.run() = read_subgraph(*entry, Role::run, profile.runs, profile.texts);
    doubt_repeated_entry(message, *entry, profile);
  }
  for (const auto* subgraph : other_subgraphs(message)) {
    profile.sections.push_back(
        read_subgraph(*subgraph, Role::subgraph, profile.runs, profile.texts));
  }
  read_delegates(message, Role::delegate, profile.runs, profile);
}

void read_message(const tfl::BenchmarkProfilingData& message, const ReadHints& hints,
                  Profile& profile) {
  profile.model_name = *message.model_name;
  read_message(*message.runtime_profile, hints, profile);
  read_initialization(*message.init_profile, profile);
}

}  // namespace profwire::tool
