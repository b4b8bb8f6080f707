#include <algorithm>
#include <cmath>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/read/benchmark/table_profile.hpp"

namespace profwire::tool::benchmark {
namespace {

// Starts the type of an op that stands in place of its delegate, and not inside its delegate's row.
constexpr std::string_view in_place = "Delegate/";

bool is_in_place(const PrintedRow& row) { return starts_with(row.type, in_place); }

bool is_of_version_2_2(const PrintedGraph& graph) {
  return (graph.delegated && !graph.has_delegated_last && graph.timings) ||
         graph.has_a_row([](const PrintedRow& row) {
           return starts_with(row.name, "[Builtin]:") ||
                  (is_in_place(row) && !starts_with(row.name, in_place));
         });
}

// Without control flow an op is called once in each run, so this is the number of runs. It is 0 if
// the graph has no rows.
double fewest_calls_of(const PrintedGraph& graph) {
  double fewest = 0;
  for (const PrintedTable& table : graph.tables) {
    for (const PrintedRow& row : table.rows) {
      const double calls = std::floor(row.calls / row.op_count);
      fewest = fewest == 0 ? calls : std::min(fewest, calls);
    }
  }
  return fewest;
}

// Gives the rows the names and types that they have in TFLite's tables, and their figures for one
// run.
void restate(Section& section, double runs, TextStore& texts) {
  section.has_metric[Metric::time] = true;
  for (Row& row : section.rows) {
    row.figures[Metric::time] /= runs;
    row.calls = *row.calls / runs;
    if (row.stem == "[Unknown]") row.call_times = {};  // 2.1 prints the clock's time as `first`
    if (row.stem == "[Delegate]") {
      row.name = texts.keep(std::string(row.type) + ":" + std::string(split_index(row.name).index));
      row.stem = row.type;
    }
    if (take_prefix(row.type, in_place) && row.op_count == 0) row.name = row.stem = row.type;
  }
}

}  // namespace

bool is_of_litert2(const PrintedGraph& graph) {
  if (graph.has_title || !graph.is_primary()) return false;
  if (graph.delegated || is_of_version_2_2(graph)) return true;
  // TFLite prints a bare Timings line only for a single run, and also calls a tensor "Unknown".
  if (graph.timings) {
    return graph.timings->is_bare && (graph.timings->count != 1 || fewest_calls_of(graph) > 1);
  }
  return fewest_calls_of(graph) > 1 && !graph.has_a_row([](const PrintedRow& row) {
    return !row.name.empty() && !starts_with(row.name, "[Unknown]:");
  });
}

std::string read_litert2_table(const PrintedGraph& graph, const Invocation& invocation,
                               const LogRequest& request, Reading& reading) {
  const std::string name = graph.place();
  const bool lists_delegated_ops = is_of_version_2_2(graph);
  if (!lists_delegated_ops && !graph.timings) {
    return name +
           " is cut off before its Timings line, and has no op that is called once: it may " +
           "be a called subgraph's, or LiteRT 2.1's, which lists delegated ops after that line";
  }
  std::string caller;
  if (graph.has_a_row([&](const PrintedRow& row) { return max_callees(caller = row.type) != 0; })) {
    return name + " is LiteRT 2's, which counts the ops that its " + caller +
           " calls twice; use TFLite's benchmark_model with --enable_op_profiling=true, or leave " +
           "out --use_profiler to time whole runs";
  }
  PrintedGraph counted = graph;
  if (graph.timings) counted.op_count = static_cast<double>(graph.timings->count);
  if ((graph.timings && !graph.timings->is_bare) ||
      (graph.op_count && graph.op_count != counted.op_count) ||
      (lists_delegated_ops && graph.has_delegated_last)) {
    return name + " is damaged, or of an unknown form: it is neither TFLite's nor LiteRT 2's";
  }
  GraphCosts costs = costs_of(counted, Counting::all_runs, reading.profile);
  if (!costs.error.empty()) return costs.error;

  Profile& profile = reading.profile;
  Section inside_delegates;
  inside_delegates.role = Role::delegate;
  const PrintedTable delegated = graph.delegated.value_or(PrintedTable());
  for (const PrintedRow& type : delegated.rows) {
    if (is_in_place(type) && lists_delegated_ops) continue;
    (is_in_place(type) ? costs.rows : inside_delegates.rows)
        .push_back(row_of(type, type.average * type.calls, profile.texts));
  }
  if (costs.rows.empty()) {
    return name + " has no ops: is it cut off before its Delegate Statistics?";
  }

  const BenchmarkFigures& whole = invocation.figures;
  const bool has_console = whole.runs && whole.warmup_runs && whole.mean && whole.warmup_mean;
  const double calls = fewest_calls_of(graph);
  const double runs = has_console ? *whole.runs + *whole.warmup_runs
                                  : (request.runs ? static_cast<double>(*request.runs) : calls);
  if (runs == 0) {
    return name + " is LiteRT 2.1's, whose delegated ops may be of one run or of many; give the " +
           "whole console, or the number of runs, with those of the warm-up, as --runs N";
  }
  if (std::fmod(calls, runs) != 0) {
    return name + " has ops that were called " + std::to_string(std::llround(calls)) +
           " times, but " + (has_console ? "the console" : "--runs") + " gives " +
           std::to_string(std::llround(runs)) + " runs, with those of the warm-up";
  }
  profile.runs = static_cast<std::uint64_t>(runs);
  profile.in_run_order = costs.kind == TableKind::run_order;
  Section& run = profile.run();
  run.name = "main";
  run.rows = std::move(costs.rows);
  for (std::size_t i = 0; profile.in_run_order && i != run.rows.size(); ++i) {
    if (run.rows[i].op_count != 0) run.rows[i].run_order = static_cast<double>(i);
  }
  if (!inside_delegates.rows.empty()) profile.sections.push_back(std::move(inside_delegates));
  for (Section& section : profile.sections) restate(section, runs, profile.texts);
  // A delegate can be made to report its own node beside its ops.
  const double total = profile.run().total(Metric::time);
  constexpr double margin = 1.1;
  constexpr double rounding_of_results = 5;
  if (has_console &&
      total > margin * std::max(*whole.mean, *whole.warmup_mean) + rounding_of_results) {
    return name + " has ops that took longer than the console's whole runs, so some count twice";
  }
  if (lists_delegated_ops) return {};

  // In 2.1 the delegated ops come last, and no total covers them.
  profile.may_lack_its_end = true;
  // A delegate that has a row of its own, as a GPU's has, may list no ops and take little time.
  const bool has_only_builtins =
      !graph.has_a_row([](const PrintedRow& row) { return !is_builtin_op(row.type); });
  const bool lacks_nodes = graph.has_a_row(
      [&graph](const PrintedRow& row) { return index_in(row.name) >= graph.timings->count; });
  const bool shows_loss = has_only_builtins && ((delegated.rows.empty() && lacks_nodes) ||
                                                total < whole.mean.value_or(0) / 2);
  if (delegated.damaged_line != 0) {
    profile.doubts.push_back(log_line(delegated.damaged_line) + " is damaged, so ops are lost");
  } else if (shows_loss || (delegated.rows.empty() && (graph.delegated || !has_console))) {
    profile.doubts.push_back(name +
                             " may lack delegated ops, which LiteRT 2.1 prints last, under " +
                             "Delegate Statistics: is it cut off?");
  }
  return {};
}

}  // namespace profwire::tool::benchmark
