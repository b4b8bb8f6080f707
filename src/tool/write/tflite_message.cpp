#include "tool/write/tflite_message.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace profwire::tool {
namespace {

void write_times(const Row& row, double runs, tflite_profiling::OpProfilingStat& stat) {
  const double calls = row.calls.value_or(1);
  const auto set = [](Optional<std::int64_t>& field, std::optional<double> time) {
    if (time) field = to_int64(*time);
  };
  set(stat.first, row.call_times.first);
  set(stat.last, row.call_times.last);
  set(stat.min, row.call_times.min);
  set(stat.max, row.call_times.max);
  stat.sum = to_int64(row.figures[Metric::time] * runs);
  const std::int64_t count = to_int64(calls * runs);
  if (count == 0) return;
  stat.count = count;
  // The sum and the extremes were each rounded, which can leave the quotient below the least.
  stat.avg = std::max(*stat.sum / count, *stat.min);
  if (!row.stddev && !row.call_times.max) return;
  const double stddev = row.stddev.value_or(0) / std::sqrt(calls);
  stat.stddev = static_cast<float>(stddev);
  stat.variance = static_cast<float>(stddev * stddev);
}

void write_row(const Row& row, double runs, tflite_profiling::OpProfileData& op,
               GrowingArena& arena) {
  const double calls = row.calls.value_or(1);
  op.name = borrow(row.name);
  if (!row.type.empty()) op.node_type = borrow(row.type);
  op.times_called = to_int64(std::floor(calls));
  write_times(row, runs, op.inference_microseconds.ensure(arena));
  if (row.figures[Metric::memory] == 0 || calls == 0) return;
  auto& memory = op.mem_kb.ensure(arena);
  memory.last = memory.avg = to_int64(row.figures[Metric::memory] / 1024 / calls);
}

}  // namespace

std::int64_t to_int64(double figure) {
  constexpr double limit = 9e18;  // just under 2^63
  return std::llround(std::min(figure, limit));
}

tflite_profiling::BenchmarkProfilingData tflite_message_of(const Profile& profile,
                                                           GrowingArena& arena) {
  tflite_profiling::BenchmarkProfilingData message;
  if (!profile.model_name.empty()) message.model_name = borrow(profile.model_name);
  for (const Section& section : profile.sections) {
    auto& model = (section.is_initialization() ? message.init_profile : message.runtime_profile)
                      .ensure(arena);
    Repeated<tflite_profiling::OpProfileData>* ops = nullptr;
    if (section.role == Role::delegate ||
        (section.role == Role::subgraph_initialization && !section.subgraph_index)) {
      ops = &model.delegate_profiles.add(arena).per_op_profiles;
    } else {
      const auto position = static_cast<std::int32_t>(model.subgraph_profiles.size());
      auto& subgraph = model.subgraph_profiles.add(arena);
      subgraph.subgraph_index = section.subgraph_index.value_or(position);
      // A device names no run, and a reader calls an unnamed one "main" again.
      const bool is_unnamed = profile.timed_by == TimedBy::device && section.name == "main";
      if (!is_unnamed) subgraph.subgraph_name = borrow(section.name);
      ops = &subgraph.per_op_profiles;
    }
    if (profile.has_only_whole_runs && section.role == Role::run) continue;
    for (const Row& row : section.rows) {
      auto& op = ops->add(arena);
      write_row(row, profile.runs_of(section), op, arena);
      op.run_order = to_int64(row.run_order.value_or(static_cast<double>(ops->size() - 1)));
    }
  }
  return message;
}

}  // namespace profwire::tool
