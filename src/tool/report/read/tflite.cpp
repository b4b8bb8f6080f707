// Reads TFLite's ModelProfilingData and BenchmarkProfilingData. Console logs arrive here too, as a
// BenchmarkProfilingData with LogFacts beside it.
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
#include "tool/report/read/tflite_signatures.hpp"

namespace profwire::tool::report {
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

// The file does not store the number of runs, so each op votes for its count of calls in all runs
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
  if (!stat.max) return {{}, {}, figure(stat.first)};
  const std::int64_t mean = *stat.count > 0 && stat.sum ? *stat.sum / *stat.count : *stat.avg;
  // A recorder's dump rounds the sum and the extremes separately, so the mean may exceed the
  // maximum by 1.
  const bool is_possible = *stat.min <= *stat.max && *stat.max >= 0 &&
                           (mean <= *stat.max || (*stat.max != 0 && mean - 1 == *stat.max));
  if (!is_possible) return {};
  return {figure(stat.min), figure(stat.max), figure(stat.first)};
}

// A delegate's ops all have the type DelegateOpInvoke. Their real type is in the name, as in
// "Delegate/CONV_2D:4".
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
    row.figures[Metric::time] =
        time.sum || time.avg ? cost_per_run(time, runs, calls) : missing_figure;
    row.figures[Metric::memory] = 1024 * cost_per_run(*op->mem_kb, runs, calls);
    row.stddev = stddev_per_run(time, calls);
    row.call_times = call_times_of(time);
    if (row.call_times.max) row.max_per_run = *row.call_times.max * std::ceil(calls);
    if (op->run_order) row.run_order = static_cast<double>(*op->run_order);
    if (time.sum || time.avg) section.has_metric[Metric::time] = true;
  }
  return section;
}

// An unnamed subgraph gets the name that Model Explorer gives it.
std::string_view subgraph_name(const tfl::SubGraphProfilingData& subgraph, TextStore& texts) {
  if (!subgraph.subgraph_name->empty()) return *subgraph.subgraph_name;
  if (*subgraph.subgraph_index == 0) return "main";
  return texts.keep("subgraph_" + std::to_string(*subgraph.subgraph_index));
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

void read_other_subgraphs(const tfl::ModelProfilingData& model, Profile& profile) {
  const std::vector<const tfl::SubGraphProfilingData*> others = other_subgraphs(model);
  const bool is_from_device = profile.log && profile.log->is_from_device;
  std::vector<std::int64_t> starts;
  for (const auto* subgraph : others) {
    const Role role = is_from_device ? Role::nested_events : Role::subgraph;
    const std::string_view name = subgraph_name(*subgraph, profile.texts);
    profile.sections.push_back(read_ops(subgraph->per_op_profiles, role, name, profile.runs));
    starts.push_back(first_run_order(*subgraph));
  }
  if (is_from_device) return;

  // Another signature may have run more or less often than the entry subgraph, so its sections are
  // read again with its own number of runs. others[i] is profile.sections[i + 1].
  const std::vector<std::size_t> signatures = find_signatures(profile.sections, starts);
  std::vector<std::uint64_t> runs(others.size());
  for (std::size_t i = 0; i != others.size(); ++i) {
    if (signatures[i] == i + 1) runs[i] = infer_runs(others[i]->per_op_profiles);
  }
  for (std::size_t i = 0; i != others.size(); ++i) {
    if (signatures[i] == 0) continue;
    Section& section = profile.sections[i + 1];
    const Role role = signatures[i] == i + 1 ? Role::signature : Role::signature_subgraph;
    section = read_ops(others[i]->per_op_profiles, role, section.name, runs[signatures[i] - 1]);
    section.own_runs = runs[signatures[i] - 1];
  }
}

void doubt_repeated_entry(const tfl::ModelProfilingData& model,
                          const tfl::SubGraphProfilingData& entry, Profile& profile) {
  for (const auto* other : other_subgraphs(model)) {
    if (!entry.subgraph_index || other->subgraph_index != entry.subgraph_index) continue;
    if (profile.doubts.find(Doubt::Kind::broken) != nullptr) return;
    profile.doubts.broken(
        "subgraph " + std::to_string(*entry.subgraph_index) +
        " is listed twice, as if several messages were joined; the total is the first one's");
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
  for (const auto* subgraph : other_subgraphs(model)) {
    const std::string_view name = subgraph_name(*subgraph, profile.texts);
    profile.sections.push_back(read_ops(subgraph->per_op_profiles, role, name, runs));
  }
  read_delegates(model, role, runs, profile);
}

// Multiplying before dividing keeps the result exact wherever a double can hold it.
double as_microseconds(double units, std::uint64_t units_per_second) {
  return units * 1e6 / static_cast<double>(units_per_second);
}

// The "microseconds" in a log's message are in whatever unit the log counts in. This converts them.
void scale_to_microseconds(std::uint64_t units_per_second, Profile& profile) {
  const auto scale = [units_per_second](std::optional<double>& time) {
    if (time) time = as_microseconds(*time, units_per_second);
  };
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) {
      row.figures[Metric::time] = as_microseconds(row.figures[Metric::time], units_per_second);
      auto& [min, max, first] = row.call_times;
      for (auto* time : {&row.stddev, &min, &max, &first, &row.max_per_run}) scale(*time);
    }
  }
}

// A printed table of tags or of node types has one row for each type, however many ops that covers.
// Its message looks as if each row were one op, so this clears what holds only for an op. TFLite
// Micro's table does not count calls either.
void clear_op_details_of_type_rows(const LogFacts& log, Section& run) {
  const auto is_a_type = [](const Row& row) { return row.name == row.type; };
  if (!std::all_of(run.rows.begin(), run.rows.end(), is_a_type)) return;
  for (Row& row : run.rows) {
    row.op_count = 0;
    row.call_times = {};
    row.run_order.reset();
    if (log.is_from_device) row.calls.reset();
  }
}

// Takes the slowest run, and the time of each run, from a log that printed them.
void read_printed_runs(const LogFacts& log, Profile& profile) {
  const auto time_of = [&](double units) {
    return profile.in_ticks ? units : as_microseconds(units, log.units_per_second);
  };
  if (log.slowest_run) profile.run().slowest_run = SlowestRun{time_of(*log.slowest_run)};
  if (log.run_times.size() < 2) return;
  profile.measurement_noun = "run";
  for (const double time : log.run_times) profile.measurements.push_back({{{time_of(time)}}, 1});
}

WholeRun read_whole_run(const LogFacts& log, const Section& ops, bool in_ticks) {
  const RunTicks& ticks = *log.run_ticks;
  const auto time_of = [&](std::uint64_t count) {
    const auto units = static_cast<double>(count);
    return in_ticks || log.tick_hz == 0 ? units : as_microseconds(units, log.tick_hz);
  };
  const double mean = time_of(ticks.sum) / static_cast<double>(ticks.count);
  WholeRun whole{ticks.count, mean, time_of(ticks.shortest), time_of(ticks.longest), {}};
  const double between = mean - ops.total(Metric::time);
  // A difference this small is only the rounding error of a few operations on doubles.
  constexpr double relative_error = 1e-13;
  const double error = relative_error * mean;
  if (ticks.holds_all_ops && !log.is_rounded() && between >= -error) {
    whole.between_ops = between > error ? between : 0;
  }
  return whole;
}

}  // namespace

void read_message(const tfl::ModelProfilingData& message, const ReadHints& /*hints*/,
                  Profile& profile) {
  profile.source = "TFLite";
  profile.in_run_order = true;
  if (profile.log) profile.runs = profile.log->run_count;
  if (const auto* const entry = entry_subgraph(message)) {
    if (profile.runs == 0) profile.runs = infer_runs(entry->per_op_profiles);
    const std::string_view name = subgraph_name(*entry, profile.texts);
    profile.run() = read_ops(entry->per_op_profiles, Role::run, name, profile.runs);
    doubt_repeated_entry(message, *entry, profile);
  }
  read_other_subgraphs(message, profile);
  read_delegates(message, Role::delegate, profile.runs, profile);
}

void read_message(const tfl::BenchmarkProfilingData& message, const ReadHints& hints,
                  Profile& profile) {
  profile.model_name = *message.model_name;
  read_message(*message.runtime_profile, hints, profile);
  read_initialization(*message.init_profile, profile);
  if (!profile.log) return;
  const LogFacts& log = *profile.log;
  profile.source = log.is_from_device ? "device log" : "benchmark_model's table";
  profile.runs = log.run_count;
  clear_op_details_of_type_rows(log, profile.run());
  if (!profile.in_ticks && log.units_per_second != in_microseconds) {
    scale_to_microseconds(log.units_per_second, profile);
  }
  read_printed_runs(log, profile);
  if (log.run_ticks) profile.whole_run = read_whole_run(log, profile.run(), profile.in_ticks);
}

}  // namespace profwire::tool::report
