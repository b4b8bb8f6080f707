#include "tool/logs/microseconds.hpp"

#include <algorithm>

#include "tool/common/log_facts.hpp"

namespace profwire::tool::logs {
namespace {

using Ops = Repeated<tflite_profiling::OpProfileData>;

// To the nearest, and capped at what the schema holds.
std::int64_t rounded_microseconds(std::uint64_t units, std::uint64_t per_second) {
  const std::uint64_t seconds = units / per_second;
  if (seconds >= INT64_MAX / in_microseconds) return INT64_MAX;
  const std::uint64_t rest =
      (2 * (units % per_second) * in_microseconds + per_second) / (2 * per_second);
  return static_cast<std::int64_t>(seconds * in_microseconds + rest);
}

void round_stat(tflite_profiling::OpProfilingStat& stat, std::uint64_t per_second) {
  for (auto* value : {&stat.first, &stat.last, &stat.avg, &stat.min, &stat.max, &stat.sum}) {
    if (**value > 0) *value = rounded_microseconds(static_cast<std::uint64_t>(**value), per_second);
  }
  if (stat.avg && stat.sum && *stat.count > 0) {
    stat.avg = std::max(*stat.sum / *stat.count, *stat.min);
  }
  const double scale = double{in_microseconds} / static_cast<double>(per_second);
  if (stat.stddev) stat.stddev = static_cast<float>(static_cast<double>(*stat.stddev) * scale);
  if (stat.variance) {
    stat.variance = static_cast<float>(static_cast<double>(*stat.variance) * scale * scale);
  }
}

void round_ops(Ops& ops, std::uint64_t per_second) {
  for (auto& op : ops) {
    if (auto* stat = op.inference_microseconds.get()) round_stat(*stat, per_second);
  }
}

double sum_of_first_subgraph(const tflite_profiling::ModelProfilingData& model) {
  double sum = 0;
  for (const auto& graph : model.subgraph_profiles) {
    for (const auto& op : graph.per_op_profiles) {
      sum += static_cast<double>(*op.inference_microseconds->sum);
    }
    if (!graph.per_op_profiles.empty()) break;
  }
  return sum;
}

}  // namespace

void round_to_microseconds(tflite_profiling::BenchmarkProfilingData& profile,
                           std::uint64_t units_per_second) {
  if (units_per_second == in_microseconds) return;
  for (auto* model : {profile.init_profile.get(), profile.runtime_profile.get()}) {
    if (model == nullptr) continue;
    for (auto& graph : model->subgraph_profiles) round_ops(graph.per_op_profiles, units_per_second);
    for (auto& delegate : model->delegate_profiles) {
      round_ops(delegate.per_op_profiles, units_per_second);
    }
  }
}

double change_by_rounding(const tflite_profiling::BenchmarkProfilingData& exact,
                          std::uint64_t units_per_second,
                          const tflite_profiling::BenchmarkProfilingData& rounded) {
  const double total = sum_of_first_subgraph(*exact.runtime_profile) * double{in_microseconds} /
                       static_cast<double>(units_per_second);
  return total > 0 ? sum_of_first_subgraph(*rounded.runtime_profile) / total - 1 : 0;
}

}  // namespace profwire::tool::logs
