#include "tool/read/benchmark/table_profile.hpp"

#include <algorithm>
#include <tuple>
#include <utility>
#include <vector>

#include "tool/read/model/fit.hpp"

namespace profwire::tool::benchmark {
namespace {

struct Graph {
  const PrintedGraph* printed;
  GraphCosts costs;
};

// Returns the graphs that have ops. The first is the entry, which called the others. One that
// cannot be used is left out with a doubt, unless it may be the entry of the runs.
std::vector<Graph> graphs_of(const std::vector<PrintedGraph>& printed, bool is_of_runs,
                             Reading& reading) {
  std::vector<Graph> graphs;
  for (const PrintedGraph& graph : printed) {
    GraphCosts costs = costs_of(graph, Counting::one_run, reading.profile);
    const bool has_primary = !graphs.empty() && graphs.front().printed->is_primary();
    if (!costs.error.empty() && is_of_runs && !has_primary) {
      reading.error = costs.error;
      return {};
    }
    if (!costs.error.empty()) reading.profile.doubts.push_back(costs.error);
    if (!costs.rows.empty()) graphs.push_back({&graph, std::move(costs)});
  }

  if (graphs.empty()) return graphs;
  // The tables give no order among subgraphs, but a caller takes longer than what it calls.
  const auto precedence = [](const Graph& graph) {
    const auto runs = static_cast<double>(std::max<std::uint64_t>(graph.costs.runs, 1));
    return std::tuple(!graph.printed->is_delegate,
                      graph.printed->index == 0,
                      graph.costs.total * runs);
  };
  const auto entry = std::max_element(graphs.begin(), graphs.end(), [&](auto& a, auto& b) {
    return precedence(a) < precedence(b);
  });
  std::rotate(graphs.begin(), entry, entry + 1);
  double run_order = 0;
  for (Graph& graph : graphs) {
    if (&graph == graphs.data() && graph.costs.kind != TableKind::run_order) continue;
    for (Row& row : graph.costs.rows) row.run_order = run_order++;
  }
  return graphs;
}

// The section's rows are for one of the entry's runs, in only some of which the graph may have run.
Section section_of(Graph& graph, Role role, std::uint64_t entry_runs, TextStore& texts) {
  const PrintedGraph& printed = *graph.printed;
  Section section;
  section.role = role;
  section.has_metric[Metric::time] = true;
  section.rows = std::move(graph.costs.rows);
  const std::uint64_t runs =
      graph.costs.runs != 0 && entry_runs != 0 ? graph.costs.runs : entry_runs;
  const double part = runs == 0 ? 1 : static_cast<double>(runs) / static_cast<double>(entry_runs);
  for (Row& row : section.rows) {
    for (double& figure : row.figures.values) figure *= part;
    row.calls = *row.calls * part;
  }
  section.own_runs = section.is_initialization() ? entry_runs : runs;
  if (printed.is_delegate) return section;
  section.subgraph_index = printed.index;
  section.name =
      texts.keep(printed.name.empty() ? default_subgraph_name(printed.index) : printed.name);
  return section;
}

std::string read_tflite_tables(const PrintedReport& report, Reading& reading) {
  Profile& profile = reading.profile;
  const PrintedGraph& first = report.runs.front();
  const std::string name = report.name();
  // The primary graph is always printed first, and has a title only if another subgraph follows.
  if (!first.is_primary()) {
    return name + " lacks its primary graph, which has the run's total: is its start cut off?";
  }
  if (first.has_title && first.timings && report.runs.size() == 1) {
    profile.doubts.push_back(name + " is cut off after its primary graph, so subgraphs are lost");
  }
  std::vector<Graph> graphs = graphs_of(report.runs, true, reading);
  if (!reading.ok()) return reading.error;
  if (graphs.empty() || graphs.front().printed->is_delegate) return name + " has no subgraph's ops";

  Graph& entry = graphs.front();
  const auto is_called_once = [](const PrintedRow& row) {
    return row.calls < 2 * row.op_count && row.type != "AllocateTensors";
  };
  if (!entry.printed->timings && !entry.printed->has_a_row(is_called_once)) {
    profile.doubts.push_back(name + " has no op that is called once in a run, so it is probably " +
                             "that of a called subgraph");
  }
  profile.runs = entry.costs.runs;
  profile.in_run_order = entry.costs.kind == TableKind::run_order;
  profile.run() = section_of(entry, Role::run, profile.runs, profile.texts);
  if (const auto& timings = entry.printed->timings) profile.run().slowest_run = {timings->max};
  for (std::size_t i = 1; i != graphs.size(); ++i) {
    const Role role = graphs[i].printed->is_delegate ? Role::delegate : Role::subgraph;
    profile.sections.push_back(section_of(graphs[i], role, profile.runs, profile.texts));
  }
  std::vector<Graph> steps = graphs_of(report.initialization, false, reading);
  for (Graph& step : steps) {
    const Role role = &step == steps.data() ? Role::initialization : Role::subgraph_initialization;
    profile.sections.push_back(section_of(step, role, steps.front().costs.runs, profile.texts));
  }
  return {};
}

// People often paste a single table, so there a missing Timings line only draws a note. If more of
// the console is present, the line was lost.
void doubt_missing_timings(const PrintedReport& report, const Invocation& invocation,
                           Reading& reading) {
  for (const PrintedGraph& graph : report.runs) {
    if (graph.timings) continue;
    const std::string lack = graph.place() + " has no Timings line";
    if (graph.tables.size() > 1 || report.runs.size() > 1 || graph.has_title ||
        !report.initialization.empty() || invocation.figures.mean) {
      return reading.profile.doubts.push_back(lack + ", so it is cut off or damaged");
    }
    reading.notes.push_back(lack + ", so the total is the sum of rounded times");
  }
}

}  // namespace

bool has_ops(const PrintedReport& report) {
  return std::any_of(report.runs.begin(), report.runs.end(), [](const PrintedGraph& graph) {
    const auto is_damaged = [](const PrintedTable& table) { return table.damaged_line != 0; };
    return graph.has_rows() || graph.delegated || (graph.timings && graph.timings->count != 0) ||
           std::any_of(graph.tables.begin(), graph.tables.end(), is_damaged);
  });
}

std::string read_tables(const PrintedReport& report, const Invocation& invocation,
                        const LogRequest& request, Reading& reading) {
  Profile& profile = reading.profile;
  profile.source = "benchmark_model's table";
  profile.timed_by = TimedBy::benchmark_model;
  const bool is_litert2 = report.runs.size() == 1 && is_of_litert2(report.runs.front());
  std::string error = is_litert2
                          ? read_litert2_table(report.runs.front(), invocation, request, reading)
                          : read_tflite_tables(report, reading);
  if (!error.empty()) return error;
  if (profile.whole_run && (is_litert2 || invocation.program == Program::litert2)) {
    profile.whole_run->rows_include_warmup = profile.runs > profile.whole_run->runs;
  }
  doubt_missing_timings(report, invocation, reading);
  return settle_subgraphs(request.models, profile);
}

}  // namespace profwire::tool::benchmark
