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

// Calls `visit(start, duration)` for each recorded interval on each device.
template <class Visit>
void for_each_span(const Map<Str, tfprof::ExecTime>& devices, Visit visit) {
  for (const auto& device : devices) {
    for (const auto& time : device.value.times) {
      const auto& pair = time.int64_values;
      if (pair.size() > 1) visit(pair[0], static_cast<double>(pair[1]));
    }
  }
}

double sum_of_durations(const Map<Str, tfprof::ExecTime>& devices) {
  double sum = 0;
  for_each_span(devices, [&sum](std::int64_t /*start*/, double duration) { sum += duration; });
  return sum;
}

// Collects the times of a node's single calls. An accelerator lists kernels, and nothing says which
// call launched which kernel, so the calls of a node that used one are known only if it ran once in
// each step.
class CallStats {
 public:
  void add_step(const tfprof::ExecProfile& step, double time) {
    std::optional<std::int64_t> step_start;
    const auto note_start = [&](std::int64_t start, double /*duration*/) {
      step_start = std::min(start, step_start.value_or(start));
    };
    for_each_span(step.cpu_execs, note_start);
    for_each_span(step.accelerator_execs, note_start);
    if (!step_start) return;
    if (step.run_count <= 1) {
      add(*step_start, time);
    } else if (step.accelerator_execs.empty()) {
      for_each_span(step.cpu_execs, [this](auto start, double duration) { add(start, duration); });
    } else {
      are_known_ = false;
    }
    start_ = std::min(*step_start, start_.value_or(*step_start));
  }

  CallTimes times() const { return are_known_ ? times_ : CallTimes(); }
  std::optional<std::int64_t> start() const { return start_; }

 private:
  void add(std::int64_t start, double duration) {
    times_.min = std::min(duration, times_.min.value_or(duration));
    times_.max = std::max(duration, times_.max.value_or(duration));
    if (times_.first && start >= first_start_) return;
    times_.first = duration;
    first_start_ = start;
  }

  CallTimes times_;
  bool are_known_ = true;
  std::int64_t first_start_ = 0;
  std::optional<std::int64_t> start_;
};

// Returns 0 for a scalar, and for a shape with an unknown dimension.
double element_count(const Repeated<std::int64_t>& shape) {
  double count = shape.empty() ? 0 : 1;
  for (const std::int64_t size : shape) {
    if (size <= 0) return 0;
    count *= static_cast<double>(size);
  }
  return count;
}

// Fills in `row` with the node's means over its steps. Each mean is truncated as tfprof truncates
// it, so that the totals equal those of tfprof's own views. Also adds the node's time in each step
// to `step_totals`, and returns when the node first started.
std::optional<std::int64_t> read_steps(const tfprof::ProfileNode& node, Row& row,
                                       std::map<std::int64_t, double>& step_totals) {
  CallStats single_calls;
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
    const double time = on_cpu + on_accelerator;
    squares += time * time;
    step_totals[step.key] += time;
    single_calls.add_step(step.value, time);
    row.max_per_run = std::max(time, row.max_per_run.value_or(0));
    calls += static_cast<double>(step.value.run_count);
    for (const auto& use : step.value.memory_execs) {
      bytes += static_cast<double>(use.requested_bytes);
    }
  }
  const auto steps = static_cast<double>(node.execs.size());
  row.parts = {std::trunc(cpu / steps), std::trunc(accelerator / steps)};
  row.figures[Metric::time] = row.parts->cpu + row.parts->accelerator;
  row.figures[Metric::memory] = std::trunc(bytes / steps);
  row.calls = std::trunc(calls / steps);
  row.figures[Metric::flops] *= *row.calls;
  const double mean = (cpu + accelerator) / steps;
  if (steps > 1) row.stddev = std::sqrt(std::max(0.0, squares / steps - mean * mean));
  row.call_times = single_calls.times();
  return single_calls.start();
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
void add_log_entry(Str name, std::int64_t flops, const Repeated<Str>& labels, Profile& profile) {
  Row& row = profile.run().rows.emplace_back();
  row.name = row.stem = name;
  row.figures[Metric::flops] = static_cast<double>(flops);
  std::string type;
  for (const Str label : labels) type.append(type.empty() ? "" : ", ").append(label.view());
  if (!type.empty()) row.type = profile.texts.keep(std::move(type));
}

}  // namespace

void read_message(const tfprof::ProfileProto& message, const ReadHints& hints, Profile& profile) {
  if (hints.needs_timeline) profile.timeline.emplace();
  profile.source = "tfprof profile";
  profile.hierarchy = Hierarchy::name_path;
  profile.runs = message.steps.size();
  std::vector<Row>& rows = profile.run().rows;
  rows.reserve(message.nodes.size());
  std::map<std::int64_t, double> step_totals;
  std::vector<std::pair<std::int64_t, std::size_t>> starts;  // a start time and its row's position
  for (const auto& entry : message.nodes) {
    const tfprof::ProfileNode& node = entry.value;
    Row& row = rows.emplace_back();
    row.name = row.stem = node.name;
    row.type = node.op;
    row.figures[Metric::params] = element_count(node.shape);
    row.figures[Metric::flops] = static_cast<double>(node.float_ops);
    row.parts.emplace();
    if (node.execs.empty()) continue;
    if (profile.timeline) add_to_timeline(node, profile);
    if (const auto start = read_steps(node, row, step_totals)) {
      starts.emplace_back(*start, rows.size() - 1);
    }
  }
  std::sort(starts.begin(), starts.end());
  for (std::size_t i = 0; i != starts.size(); ++i) {
    rows[starts[i].second].run_order = static_cast<double>(i);
  }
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

}  // namespace profwire::tool
