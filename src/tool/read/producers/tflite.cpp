// Reads TFLite's ModelProfilingData and BenchmarkProfilingData. An op costs its sum over the number
// of runs. The total is the entry subgraph's alone: a WHILE includes the subgraphs that it calls,
// and delegate_profiles divide up the delegate's own row.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>

#include "tool/common/strings.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

namespace tfl = tflite_profiling;
using TfliteOps = Repeated<tfl::OpProfileData>;

// Returns the subgraph that is the run, or null if no subgraph has ops. That is subgraph 0 if it
// has ops. Otherwise another signature was invoked, and it is the subgraph that started first.
const tfl::SubGraphProfilingData* entry_subgraph(const tfl::ModelProfilingData& model) {
  const tfl::SubGraphProfilingData* entry = nullptr;
  std::int64_t entry_start = 0;
  for (const auto& subgraph : model.subgraph_profiles) {
    for (const auto& op : subgraph.per_op_profiles) {
      if (*subgraph.subgraph_index == 0) return &subgraph;
      if (entry != nullptr && *op.run_order >= entry_start) continue;
      entry = &subgraph;
      entry_start = *op.run_order;
    }
  }
  return entry;
}

// The schema has no number of runs, so each op votes for its count of calls in all runs
// divided by its calls in one: a count of 60 with times_called 3 means 20 runs. If no op has
// times_called, the counts themselves vote. Returns 0 if there are no counts either. A tie goes to
// the smallest value, because times_called is rounded down.
std::uint64_t infer_runs(const TfliteOps& ops) {
  std::map<std::int64_t, std::size_t> quotients;
  std::map<std::int64_t, std::size_t> counts;
  for (const auto& op : ops) {
    const std::int64_t count = *op.inference_microseconds->count;
    if (count > 0) ++counts[count];
    if (*op.times_called > 0 && count >= *op.times_called) ++quotients[count / *op.times_called];
  }
  const auto& votes = quotients.empty() ? counts : quotients;
  const auto has_fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  const auto winner = std::max_element(votes.begin(), votes.end(), has_fewer);
  return winner == votes.end() ? 0 : static_cast<std::uint64_t>(winner->first);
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
  const bool agrees = from_variance >= stated && from_variance < stated + 1;
  return agrees || !stat.stddev ? from_variance : stated;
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

Row tflite_row(const tfl::OpProfileData& op, std::uint64_t runs) {
  const tfl::OpProfilingStat& time = *op.inference_microseconds;
  Row row = tflite_op_named(*op.name, *op.node_type);
  if (*time.count > 0 && runs != 0) {
    row.calls = static_cast<double>(*time.count) / static_cast<double>(runs);
  } else if (*op.times_called > 0) {
    row.calls = static_cast<double>(*op.times_called);
  }
  const double calls = row.calls.value_or(1);
  row.figures[Metric::time] =
      time.sum || time.avg ? cost_per_run(time, runs, calls) : missing_figure;
  row.figures[Metric::memory] = 1024 * cost_per_run(*op.mem_kb, runs, calls);
  // The calls of a run are taken to be independent, so their variances add up.
  if ((time.stddev || time.variance) && *time.count != 1) {
    row.stddev = stddev_per_call(time) * std::sqrt(calls);
  }
  row.call_times = call_times_of(time);
  if (row.call_times.max) row.max_per_run = *row.call_times.max * std::ceil(calls);
  if (op.run_order) row.run_order = static_cast<double>(*op.run_order);
  return row;
}

Section read_ops(const TfliteOps& ops, Role role, std::string_view name, std::uint64_t runs) {
  Section section;
  section.role = role;
  section.name = name;
  section.rows.reserve(ops.size());
  for (const auto& op : ops) {
    const Row& row = section.rows.emplace_back(tflite_row(op, runs));
    section.has_metric[Metric::time] |= !std::isnan(row.figures[Metric::time]);
  }
  std::stable_sort(section.rows.begin(), section.rows.end(), [](const Row& a, const Row& b) {
    return a.run_order.value_or(0) < b.run_order.value_or(0);
  });
  return section;
}

// Reads the runs or the initialization. `runs` is inferred if it is 0.
void read_phase(const tfl::ModelProfilingData& model, bool is_of_runs, std::uint64_t& runs,
                Profile& profile) {
  const auto section_of = [&](const tfl::SubGraphProfilingData& subgraph, Role role) {
    std::string_view name = *subgraph.subgraph_name;
    if (name.empty()) name = profile.texts.keep(default_subgraph_name(*subgraph.subgraph_index));
    Section section = read_ops(subgraph.per_op_profiles, role, name, runs);
    section.subgraph_index = *subgraph.subgraph_index;
    section.own_runs = is_of_runs ? infer_runs(subgraph.per_op_profiles) : runs;
    return section;
  };
  const tfl::SubGraphProfilingData* const entry = entry_subgraph(model);
  if (entry != nullptr) {
    if (runs == 0) runs = infer_runs(entry->per_op_profiles);
    Section& section = is_of_runs ? profile.run() : profile.sections.emplace_back();
    section = section_of(*entry, is_of_runs ? Role::run : Role::initialization);
  }
  bool repeats_entry = false;
  for (const auto& subgraph : model.subgraph_profiles) {
    if (entry == nullptr || &subgraph == entry || subgraph.per_op_profiles.empty()) continue;
    const Role role = is_of_runs ? Role::subgraph : Role::subgraph_initialization;
    profile.sections.push_back(section_of(subgraph, role));
    repeats_entry |= entry->subgraph_index && subgraph.subgraph_index == entry->subgraph_index;
  }
  if (repeats_entry && is_of_runs) {
    profile.doubts.push_back(
        "subgraph " + std::to_string(*entry->subgraph_index) +
        " is listed twice, as if several messages were joined; the total is the first one's");
  }
  for (const auto& delegate : model.delegate_profiles) {
    const TfliteOps& ops = delegate.per_op_profiles;
    if (ops.empty()) continue;
    const Role role = is_of_runs ? Role::delegate : Role::subgraph_initialization;
    profile.sections.push_back(
        read_ops(ops, role, *delegate.delegate_name, runs != 0 ? runs : infer_runs(ops)));
  }
}

}  // namespace

Row tflite_op_named(std::string_view name, std::string_view type) {
  Row row;
  row.name = name;
  row.stem = split_index(name).stem;
  // The real type of an op inside a delegate is in its name, as in "Delegate/CONV_2D:4".
  std::string_view in_name = row.stem;
  row.type = type == "DelegateOpInvoke" && take_prefix(in_name, "Delegate/") ? in_name : type;
  return row;
}

void read_message(const tfl::ModelProfilingData& message, const ReadHints&, Profile& profile) {
  profile.source = "TFLite";
  profile.in_run_order = true;
  profile.has_whole_microseconds = true;
  read_phase(message, true, profile.runs, profile);
}

void read_message(const tfl::BenchmarkProfilingData& message, const ReadHints& hints,
                  Profile& profile) {
  profile.model_name = *message.model_name;
  read_message(*message.runtime_profile, hints, profile);
  std::uint64_t initializations = 0;
  read_phase(*message.init_profile, false, initializations, profile);
}

}  // namespace profwire::tool
