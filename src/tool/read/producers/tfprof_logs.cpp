// Reads tfprof's ProfileProto, which has the raw times of every step, its op logs, which have only
// flops, and its advice. A step is tfprof's word for a run.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tool/read/producers/producers.hpp"

namespace profwire::tool {
namespace {

// When an op or a kernel started, and how long it took.
using Interval = std::pair<std::int64_t, double>;

// Appends the intervals on each device to `intervals`, and returns the sum of their durations.
double add_intervals(const Map<Str, tfprof::ExecTime>& devices, std::vector<Interval>& intervals) {
  double sum = 0;
  for (const auto& device : devices) {
    for (const auto& time : device.value.times) {
      const auto& pair = time.int64_values;
      if (pair.size() < 2) continue;
      sum += intervals.emplace_back(pair[0], static_cast<double>(pair[1])).second;
    }
  }
  return sum;
}

// Pre: there is an interval.
const Interval& earliest_of(const std::vector<Interval>& intervals) {
  const auto is_earlier = [](const Interval& a, const Interval& b) { return a.first < b.first; };
  return *std::min_element(intervals.begin(), intervals.end(), is_earlier);
}

// Fills in `row` with the node's means over its steps. Each mean is truncated as tfprof truncates
// it, so that the totals equal those of tfprof's own views. Also adds the node's time in each step
// to `step_totals`, and returns when the node first started.
std::optional<std::int64_t> read_steps(const tfprof::ProfileNode& node, Row& row,
                                       std::map<std::int64_t, double>& step_totals) {
  std::vector<Interval> single_calls;
  bool are_calls_known = true;
  double cpu = 0;
  double accelerator = 0;
  double squares = 0;
  double bytes = 0;
  double calls = 0;
  for (const auto& step : node.execs) {
    std::vector<Interval> intervals;
    const double on_cpu = add_intervals(step.value.cpu_execs, intervals);
    const double on_accelerator = add_intervals(step.value.accelerator_execs, intervals);
    cpu += on_cpu;
    accelerator += on_accelerator;
    const double time = on_cpu + on_accelerator;
    squares += time * time;
    step_totals[step.key] += time;
    row.max_per_run = std::max(time, row.max_per_run.value_or(0));
    calls += static_cast<double>(step.value.run_count);
    for (const auto& use : step.value.memory_execs) {
      bytes += static_cast<double>(use.requested_bytes);
    }
    if (intervals.empty()) continue;
    // An accelerator lists kernels, and nothing says which of several calls launched which.
    if (step.value.run_count <= 1) {
      intervals.assign(1, {earliest_of(intervals).first, time});
    } else if (!step.value.accelerator_execs.empty()) {
      are_calls_known = false;
    }
    single_calls.insert(single_calls.end(), intervals.begin(), intervals.end());
  }
  const auto steps = static_cast<double>(node.execs.size());
  row.parts = {std::trunc(cpu / steps), std::trunc(accelerator / steps)};
  row.figures[Metric::time] = row.parts->cpu + row.parts->accelerator;
  row.figures[Metric::memory] = std::trunc(bytes / steps);
  row.calls = std::trunc(calls / steps);
  row.figures[Metric::flops] *= *row.calls;
  const double mean = (cpu + accelerator) / steps;
  if (steps > 1) row.stddev = std::sqrt(std::max(0.0, squares / steps - mean * mean));
  if (single_calls.empty()) return std::nullopt;
  const auto [start, first] = earliest_of(single_calls);
  const auto is_shorter = [](const Interval& a, const Interval& b) { return a.second < b.second; };
  const auto [min, max] = std::minmax_element(single_calls.begin(), single_calls.end(), is_shorter);
  if (are_calls_known) row.call_times = {min->second, max->second, first, {}};
  return start;
}

void add_to_timeline(const tfprof::ProfileNode& node, Profile& profile) {
  // Names are clipped, because every call repeats its op's name.
  constexpr std::size_t max_name_bytes = 1024;
  const std::string_view name = profile.texts.clip(node.name, max_name_bytes);
  const std::string_view type = profile.texts.clip(node.op);
  for (const auto& step : node.execs) {
    for (const auto* devices : {&step.value.cpu_execs, &step.value.accelerator_execs}) {
      for (const auto& device : *devices) {
        for (const auto& span : device.value.times) {
          const auto& pair = span.int64_values;
          const bool is_whole = pair.size() > 1;
          profile.timeline->push_back(
              {is_whole ? pair[0] : -1, is_whole ? pair[1] : -1, step.key, name, type, device.key});
        }
      }
    }
  }
}

// An op log has no op types, so the labels that the user gave an op are joined to stand for one.
// The fields of the older log are Optionals.
template <class Log>
void read_op_log(const Log& log, Profile& profile) {
  profile.source = "tfprof op log";
  profile.hierarchy = Hierarchy::name_path;
  for (const auto& entry : log.log_entries) {
    Row& row = profile.run().rows.emplace_back();
    row.name = row.stem = *Optional<Str>(entry.name);
    row.figures[Metric::flops] = static_cast<double>(*Optional<std::int64_t>(entry.float_ops));
    std::string type;
    for (const Str label : entry.types) type.append(type.empty() ? "" : ", ").append(label.view());
    if (!type.empty()) row.type = profile.texts.keep(std::move(type));
  }
  doubt_repeated_names(profile.run(), profile);
}

}  // namespace

void read_message(const tfprof::ProfileProto& message, const ReadHints& hints, Profile& profile) {
  if (hints.needs_timeline) profile.timeline.emplace();
  profile.source = "tfprof profile";
  profile.hierarchy = Hierarchy::name_path;
  profile.runs = message.steps.size();
  std::vector<Row>& rows = profile.run().rows;
  rows.reserve(rows.size() + message.nodes.size());  // so that no row moves
  std::map<std::int64_t, double> step_totals;
  std::vector<std::pair<std::int64_t, Row*>> starts;
  for (const auto& entry : message.nodes) {
    const tfprof::ProfileNode& node = entry.value;
    Row& row = rows.emplace_back();
    row.name = row.stem = node.name;
    row.type = node.op;
    // A scalar has no parameters, and nor has a shape with an unknown dimension.
    double params = node.shape.empty() ? 0 : 1;
    for (const auto size : node.shape) params = size > 0 ? params * static_cast<double>(size) : 0;
    row.figures[Metric::params] = params;
    row.figures[Metric::flops] = static_cast<double>(node.float_ops);
    row.parts.emplace();
    if (node.execs.empty()) continue;
    if (profile.timeline) add_to_timeline(node, profile);
    if (const auto start = read_steps(node, row, step_totals)) starts.emplace_back(*start, &row);
  }
  std::sort(starts.begin(), starts.end());
  double run_order = 0;
  for (const auto& start : starts) start.second->run_order = run_order++;
  SlowestRun& slowest = profile.run().slowest_run.emplace(SlowestRun{0});
  for (const auto& step : step_totals) slowest.time = std::max(slowest.time, step.second);
}

void read_message(const tfprof::AdviceProto& message, const ReadHints&, Profile& profile) {
  profile.source = "tfprof advice";
  std::vector<Advice>& all = profile.advice ? *profile.advice : profile.advice.emplace();
  for (const auto& entry : message.checkers) {
    const auto& reports = entry.value.reports;
    all.push_back({profile.texts.clip(entry.key), {reports.begin(), reports.end()}});
  }
}

void read_message(const tfprof::OpLogProto& message, const ReadHints&, Profile& profile) {
  read_op_log(message, profile);
}

void read_message(const tfprof_legacy::OpLog& message, const ReadHints&, Profile& profile) {
  read_op_log(message, profile);
}

}  // namespace profwire::tool
