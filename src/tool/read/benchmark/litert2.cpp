// From 2.1 on, LiteRT 2's own benchmark_model prints TFLite's banners with other meanings: `times
// called` and `curr=` cover all runs with the warm-up, `count=` is the number of nodes, a summary's
// average is that of a call, and all subgraphs are in one table. So its graph is read as one long
// run of TFLite's, and then divided by the number of runs.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/read/benchmark/printed.hpp"

namespace profwire::tool::benchmark {
namespace {

// Starts the type of an op that stands in place of its delegate, and not inside its delegate's row.
constexpr std::string_view in_place = "Delegate/";

bool is_in_place(const PrintedRow& row) { return starts_with(row.type, in_place); }

bool is_of_version_2_2(const PrintedGraph& graph) {
  if (graph.delegated && !graph.has_delegated_last && graph.timings) return true;
  return graph.has_a_row([](const PrintedRow& row) {
    return starts_with(row.name, "[Builtin]:") ||
           (is_in_place(row) && !starts_with(row.name, in_place));
  });
}

bool has_all_runs(const BenchmarkFigures& console) {
  return console.runs && console.warmup_runs && console.mean && console.warmup_mean;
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

// In 2.1 the delegated ops come last, and no total covers them. Pre: the graph has timings.
bool may_lack_delegated_ops(const PrintedGraph& graph, double total,
                            const BenchmarkFigures& console) {
  const bool lists_none = !graph.delegated || graph.delegated->rows.empty();
  if (graph.delegated && (lists_none || graph.delegated->damaged_line != 0)) return true;
  if (lists_none && !has_all_runs(console)) return true;
  // A delegate that has a row of its own, as a GPU's has, may list no ops and take little time.
  if (graph.has_a_row([](const PrintedRow& row) { return !is_builtin_op(row.type); })) return false;
  const auto is_beyond = [&](auto& row) { return index_in(row.name) >= graph.timings->count; };
  return (lists_none && graph.has_a_row(is_beyond)) || total < console.mean.value_or(0) / 2;
}

}  // namespace

bool is_of_litert2(const PrintedReport& report) {
  const PrintedGraph& graph = report.runs.front();
  if (report.runs.size() != 1 || graph.has_title || !graph.is_primary()) return false;
  if (graph.delegated || is_of_version_2_2(graph)) return true;
  // TFLite prints a bare Timings line only for a single run, and also calls a tensor "Unknown".
  if (graph.timings) {
    return graph.timings->is_bare && (graph.timings->count != 1 || fewest_calls_of(graph) > 1);
  }
  return fewest_calls_of(graph) > 1 && !graph.has_a_row([](const PrintedRow& row) {
    return !row.name.empty() && !starts_with(row.name, "[Unknown]:");
  });
}

std::string read_litert2_graph(const PrintedGraph& graph, const BenchmarkFigures& console,
                               const LogRequest& request, Profile& profile) {
  const std::string name = graph.place();
  const bool is_2_2 = is_of_version_2_2(graph);
  if (!is_2_2 && !graph.timings) return name + " is cut off before its Timings line";
  if (graph.has_a_row([](const PrintedRow& row) { return max_callees(row.type) != 0; })) {
    return name + " is LiteRT 2's, which counts the ops of control flow twice; use TFLite's " +
           "benchmark_model, or leave out --use_profiler to time whole runs";
  }
  PrintedGraph one_run = graph;
  for (PrintedTable& table : one_run.tables) table.has_sums = false;
  if (one_run.timings) {
    one_run.op_count = static_cast<double>(graph.timings->count);
    one_run.timings->count = std::min<std::uint64_t>(graph.timings->count, 1);
    if (!graph.timings->is_bare || (graph.op_count && graph.op_count != one_run.op_count) ||
        (is_2_2 && graph.has_delegated_last)) {
      return name + " is damaged, or of an unknown form: it is neither TFLite's nor LiteRT 2's";
    }
  }
  Section& run = profile.run();
  if (std::string error = read_graph(one_run, run.rows, profile); !error.empty()) return error;
  run.name = "main";
  Section inside_delegates;
  inside_delegates.role = Role::delegate;
  for (const PrintedRow& type : graph.delegated.value_or(PrintedTable()).rows) {
    if (is_in_place(type) && is_2_2) continue;
    Section& section = is_in_place(type) ? run : inside_delegates;
    section.rows.push_back(row_of(type, type.average * type.calls, profile.texts));
  }
  if (run.rows.empty()) return name + " has no ops: is it cut off before its Delegate Statistics?";
  if (!inside_delegates.rows.empty()) profile.sections.push_back(std::move(inside_delegates));

  const double calls = fewest_calls_of(graph);
  const double given_runs = request.runs ? static_cast<double>(*request.runs) : calls;
  const double runs = has_all_runs(console) ? *console.runs + *console.warmup_runs : given_runs;
  if (runs == 0 || std::fmod(calls, runs) != 0) {
    return name + " is LiteRT 2's, and its number of runs is unknown or does not fit its calls; " +
           "give the whole console, or the table with --runs N, counting the warm-up";
  }
  profile.runs = static_cast<std::uint64_t>(runs);
  for (Section& section : profile.sections) restate(section, runs, profile.texts);
  // A delegate can be made to report its own node beside its ops.
  const double total = profile.run().total(Metric::time);
  constexpr double margin = 1.1;
  constexpr double rounding_of_results = 5;
  if (has_all_runs(console) &&
      total > margin * std::max(*console.mean, *console.warmup_mean) + rounding_of_results) {
    return name + " has ops that took longer than the console's whole runs, so some count twice";
  }
  profile.may_lack_its_end = !is_2_2;
  if (!is_2_2 && may_lack_delegated_ops(graph, total, console)) {
    profile.doubts.push_back(name + " may lack delegated ops: are its Delegate Statistics whole?");
  }
  return {};
}

}  // namespace profwire::tool::benchmark
