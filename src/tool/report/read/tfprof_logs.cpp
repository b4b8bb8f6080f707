// The profiler's raw dump, and the op logs.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>
#include <utility>

#include "tool/report/read/producers.hpp"

namespace profwire::tool::report {
namespace {

double sum_of_durations(const Map<Str, tfprof::ExecTime>& devices) {
  double sum = 0;
  for (const auto& device : devices) {
    for (const auto& time : device.value.times) {
      if (time.int64_values.size() > 1) sum += static_cast<double>(time.int64_values[1]);
    }
  }
  return sum;
}

// 0 for a scalar, or when a dimension is unknown.
double element_count(const Repeated<std::int64_t>& shape) {
  double count = shape.empty() ? 0 : 1;
  for (const std::int64_t size : shape) {
    if (size <= 0) return 0;
    count *= static_cast<double>(size);
  }
  return count;
}

// Each mean is truncated, as tfprof's are, so that the totals are those of its own views.
void read_steps(const tfprof::ProfileNode& node, Row& row) {
  double cpu = 0;
  double accelerator = 0;
  double squares = 0;
  double bytes = 0;
  double calls = 0;
  for (const auto& step : node.execs) {
    const double on_cpu = sum_of_durations(step.value.cpu_execs);
    const double on_accelerator = sum_of_durations(step.value.accelerator_execs);
    cpu += on_cpu;
    accelerator += on_accelerator;
    squares += (on_cpu + on_accelerator) * (on_cpu + on_accelerator);
    calls += static_cast<double>(step.value.run_count);
    for (const auto& use : step.value.memory_execs) {
      bytes += static_cast<double>(use.requested_bytes);
    }
  }
  const auto steps = static_cast<double>(node.execs.size());
  row.figures[Metric::time] = std::trunc(cpu / steps) + std::trunc(accelerator / steps);
  row.figures[Metric::memory] = std::trunc(bytes / steps);
  row.calls = std::trunc(calls / steps);
  row.figures[Metric::flops] *= *row.calls;
  const double mean = (cpu + accelerator) / steps;
  if (steps > 1) row.spread = std::sqrt(std::max(0.0, squares / steps - mean * mean));
}

// A log has no op types. The labels that the user gave stand in for them.
void add_log_entry(Str name, std::int64_t flops, const Repeated<Str>& labels, Profile& profile) {
  Row& row = profile.run().rows.emplace_back();
  row.name = row.stem = name;
  row.figures[Metric::flops] = static_cast<double>(flops);
  std::string type;
  for (const Str label : labels) type.append(type.empty() ? "" : ", ").append(label.view());
  if (!type.empty()) row.type = profile.texts.keep(std::move(type));
}

}  // namespace

void read_message(const tfprof::ProfileProto& message, const ReadHints&, Profile& profile) {
  profile.source = "tfprof profile";
  profile.hierarchy = Hierarchy::name_path;
  profile.runs = message.steps.size();
  profile.run().rows.reserve(message.nodes.size());
  for (const auto& entry : message.nodes) {
    const tfprof::ProfileNode& node = entry.value;
    Row& row = profile.run().rows.emplace_back();
    row.name = row.stem = node.name;
    row.type = node.op;
    row.figures[Metric::params] = element_count(node.shape);
    row.figures[Metric::flops] = static_cast<double>(node.float_ops);
    if (!node.execs.empty()) read_steps(node, row);
  }
}

void read_message(const tfprof::OpLogProto& message, const ReadHints&, Profile& profile) {
  profile.source = "tfprof op log";
  profile.hierarchy = Hierarchy::name_path;
  for (const auto& entry : message.log_entries) {
    add_log_entry(entry.name, entry.float_ops, entry.types, profile);
  }
  doubt_repeated_names(profile.run(), profile);
}

void read_message(const tfprof_legacy::OpLog& message, const ReadHints&, Profile& profile) {
  profile.source = "tfprof op log";
  profile.hierarchy = Hierarchy::name_path;
  for (const auto& entry : message.log_entries) {
    add_log_entry(*entry.name, *entry.float_ops, entry.types, profile);
  }
  doubt_repeated_names(profile.run(), profile);
}

}  // namespace profwire::tool::report
