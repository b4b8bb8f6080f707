#include "tool/logs/microseconds.hpp"

#include <algorithm>
#include <utility>

#include <profwire/codec/merge.hpp>

namespace profwire::tool::logs {
namespace {

using LoggedProfile = tflite_profiling::BenchmarkProfilingData;
using Ops = Repeated<tflite_profiling::OpProfileData>;

// Rounds to the nearest microsecond, and saturates at INT64_MAX.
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

double seconds_of_first_subgraph(const Input& input) {
  double sum = 0;
  for (const auto& graph : input.message<LoggedProfile>().runtime_profile->subgraph_profiles) {
    for (const auto& op : graph.per_op_profiles) {
      sum += static_cast<double>(*op.inference_microseconds->sum);
    }
    if (!graph.per_op_profiles.empty()) break;
  }
  return sum / static_cast<double>(input.log->units_per_second);
}

}  // namespace

void round_to_microseconds(LoggedProfile& profile, std::uint64_t per_second) {
  for (auto* model : {profile.init_profile.get(), profile.runtime_profile.get()}) {
    if (model == nullptr) continue;
    for (auto& graph : model->subgraph_profiles) round_ops(graph.per_op_profiles, per_second);
    for (auto& delegate : model->delegate_profiles) round_ops(delegate.per_op_profiles, per_second);
  }
}

std::optional<Input> in_whole_microseconds(const Input& exact) {
  Input rounded;
  rounded.name = exact.name;
  rounded.type = exact.type;
  rounded.doubts = exact.doubts;
  LogFacts& facts = rounded.log.emplace(*exact.log);
  // One of the earlier dumps may have no tick rate, and then stays in ticks.
  const bool has_rate = !exact.values_are_ticks();
  if (has_rate) facts.units_per_second = in_microseconds;
  facts.slowest_run.reset();
  facts.run_times.clear();
  rounded.form = exact.form;

  Box<LoggedProfile> profile;
  const LoggedProfile* const by_device = exact.rounded_by_device;
  const LoggedProfile& source = by_device != nullptr ? *by_device : exact.message<LoggedProfile>();
  if (!clone(source, profile.ensure(rounded.arena), rounded.arena).ok()) return std::nullopt;
  if (has_rate && by_device == nullptr && exact.log->units_per_second != in_microseconds) {
    round_to_microseconds(*profile.get(), exact.log->units_per_second);
  }
  rounded.messages = {profile.get()};
  for (const Input& dump : exact.earlier_dumps) {
    std::optional<Input> earlier = in_whole_microseconds(dump);
    if (!earlier) return std::nullopt;
    rounded.earlier_dumps.push_back(std::move(*earlier));
  }
  return rounded;
}

double change_by_rounding(const Input& exact, const Input& rounded) {
  const double total = seconds_of_first_subgraph(exact);
  return total > 0 ? seconds_of_first_subgraph(rounded) / total - 1 : 0;
}

}  // namespace profwire::tool::logs
