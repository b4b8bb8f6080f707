#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tool/common/strings.hpp"
#include "tool/report/read/producers.hpp"

namespace profwire::tool::report {
namespace {

namespace tfl = tflite_profiling;
using TfliteOps = Repeated<tfl::OpProfileData>;

std::int64_t first_run_order(const tfl::SubGraphProfilingData& subgraph) {
  std::int64_t first = std::numeric_limits<std::int64_t>::max();
  for (const auto& op : subgraph.per_op_profiles) first = std::min(first, *op.run_order);
  return first;
}

// Subgraph 0, or for another signature the one that started first. Null when none has ops.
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

// The smallest of the most common, or 0: truncation in times_called only ever inflates a vote.
std::uint64_t most_common(const std::map<std::int64_t, std::size_t>& votes) {
  const auto winner =
      std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
        return a.second < b.second;
      });
  return winner == votes.end() ? 0 : static_cast<std::uint64_t>(winner->first);
}

// The file does not store it. 0 when it cannot be told.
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

// benchmark_model cuts stddev and variance to whole numbers, so the variance has more digits left.
double spread_per_call(const tfl::OpProfilingStat& stat) {
  const auto stated = static_cast<double>(*stat.stddev);
  const double finer = std::sqrt(static_cast<double>(*stat.variance));
  if (stated == 0 && finer == 0 && *stat.min != *stat.max && *stat.count > 0) {
    // Both were cut to nothing. Whole numbers with this mean and range vary at least so much.
    const auto count = static_cast<double>(*stat.count);
    const double fraction = static_cast<double>(*stat.sum % *stat.count) / count;
    const double range = static_cast<double>(*stat.max) - static_cast<double>(*stat.min);
    const double least = std::max(fraction * (1 - fraction), range * range / (2 * count));
    return std::sqrt(std::min(least, 1.0));
  }
  return !stat.stddev || (finer >= stated && finer < stated + 1) ? finer : stated;
}

std::optional<double> spread_per_run(const tfl::OpProfilingStat& stat, double calls) {
  if ((!stat.stddev && !stat.variance) || *stat.count == 1) return std::nullopt;
  return spread_per_call(stat) * std::sqrt(calls);
}

// A delegate's ops all have the type DelegateOpInvoke, and their real one in the name.
std::string_view op_type(const tfl::OpProfileData& op, std::string_view stem) {
  constexpr std::string_view prefix = "Delegate/";
  const bool is_in_name = *op.node_type == "DelegateOpInvoke" && starts_with(stem, prefix);
  return is_in_name ? stem.substr(prefix.size()) : op.node_type->view();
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
    const tfl::OpProfilingStat& time = *op->inference_microseconds;
    Row& row = section.rows.emplace_back();
    row.name = *op->name;
    row.stem = split_index(row.name).stem;
    row.type = op_type(*op, row.stem);
    row.calls = calls_per_run(*op, runs);
    const double calls = row.calls.value_or(1);
    row.figures[Metric::time] = cost_per_run(time, runs, calls);
    row.figures[Metric::memory] = 1024 * cost_per_run(*op->mem_kb, runs, calls);
    row.spread = spread_per_run(time, calls);
    if (time.sum || time.avg) section.carries[Metric::time] = true;
  }
  return section;
}

// An unnamed one is called what Model Explorer calls it.
std::string_view subgraph_name(const tfl::SubGraphProfilingData& subgraph, TextStore& texts) {
  if (!subgraph.subgraph_name->empty()) return *subgraph.subgraph_name;
  if (*subgraph.subgraph_index == 0) return "main";
  return texts.keep("subgraph_" + std::to_string(*subgraph.subgraph_index));
}

// Whatever is not the entry subgraph is inside one of that subgraph's rows.
void read_breakdowns(const tfl::ModelProfilingData& model, Role subgraph_role, Role delegate_role,
                     std::uint64_t runs, Profile& profile) {
  const tfl::SubGraphProfilingData* const entry = entry_subgraph(model);
  for (const auto& subgraph : model.subgraph_profiles) {
    if (&subgraph == entry || subgraph.per_op_profiles.empty()) continue;
    const std::string_view name = subgraph_name(subgraph, profile.texts);
    profile.sections.push_back(read_ops(subgraph.per_op_profiles, subgraph_role, name, runs));
  }
  for (const auto& delegate : model.delegate_profiles) {
    const TfliteOps& ops = delegate.per_op_profiles;
    if (ops.empty()) continue;
    profile.sections.push_back(
        read_ops(ops, delegate_role, *delegate.delegate_name, runs != 0 ? runs : infer_runs(ops)));
  }
}

void read_initialization(const tfl::ModelProfilingData& model, Profile& profile) {
  std::uint64_t runs = 0;
  if (const auto* const entry = entry_subgraph(model)) {
    runs = infer_runs(entry->per_op_profiles);
    const std::string_view name = subgraph_name(*entry, profile.texts);
    profile.sections.push_back(read_ops(entry->per_op_profiles, Role::initialization, name, runs));
  }
  const Role role = Role::subgraph_initialization;
  read_breakdowns(model, role, role, runs, profile);
}

}  // namespace

void read_message(const tfl::ModelProfilingData& message, const ReadHints& hints,
                  Profile& profile) {
  profile.source = hints.log ? "device log" : "TFLite";
  profile.in_run_order = true;
  if (hints.log) profile.runs = hints.log->run_count;
  if (const auto* const entry = entry_subgraph(message)) {
    if (profile.runs == 0) profile.runs = infer_runs(entry->per_op_profiles);
    const std::string_view name = subgraph_name(*entry, profile.texts);
    profile.run() = read_ops(entry->per_op_profiles, Role::run, name, profile.runs);
  }
  const Role role = hints.log ? Role::nested_events : Role::subgraph;
  read_breakdowns(message, role, Role::delegate, profile.runs, profile);
}

void read_message(const tfl::BenchmarkProfilingData& message, const ReadHints& hints,
                  Profile& profile) {
  profile.title = *message.model_name;
  read_message(*message.runtime_profile, hints, profile);
  read_initialization(*message.init_profile, profile);
}

}  // namespace profwire::tool::report
