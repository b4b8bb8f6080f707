// Makes the sections of a profile from the graphs of a printed report.
#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

#include "tool/read/benchmark/printed.hpp"
#include "tool/read/model/fit.hpp"

namespace profwire::tool::benchmark {
namespace {

// Puts the entry first, which called the others, and restates all rows for one of its runs.
void relate_to_the_entry(std::vector<Section>& sections) {
  // The tables give no order among subgraphs, but a caller takes longer than what it calls.
  std::vector<std::tuple<bool, bool, double>> ranks;
  ranks.reserve(sections.size());
  for (const Section& section : sections) {
    const auto runs = static_cast<double>(std::max<std::uint64_t>(section.own_runs, 1));
    const double time = section.total(Metric::time) * runs;
    ranks.emplace_back(section.role != Role::delegate, section.subgraph_index == 0, time);
  }
  const auto entry = std::max_element(ranks.begin(), ranks.end()) - ranks.begin();
  std::rotate(sections.begin(), sections.begin() + entry, sections.begin() + entry + 1);
  const std::uint64_t runs = sections.front().own_runs;
  double run_order = 0;
  for (Section& section : sections) {
    if (section.own_runs == 0 || runs == 0) section.own_runs = runs;
    const double part =
        runs == 0 ? 1 : static_cast<double>(section.own_runs) / static_cast<double>(runs);
    for (Row& row : section.rows) {
      for (double& figure : row.figures.values) figure *= part;
      row.calls = *row.calls * part;
      if (row.run_order) row.run_order = run_order++;
    }
  }
}

// Returns a section for each graph that has ops. A graph that cannot be used is left out with a
// doubt, unless it may be the entry of the runs.
std::vector<Section> sections_of(const std::vector<PrintedGraph>& graphs, bool is_of_runs,
                                 Reading& reading) {
  std::vector<Section> sections;
  for (const PrintedGraph& graph : graphs) {
    Section section;
    const std::string error = read_graph(graph, section.rows, reading.profile);
    if (!error.empty() && is_of_runs && (sections.empty() || sections[0].subgraph_index != 0)) {
      reading.error = error;
      return {};
    }
    if (!error.empty()) reading.profile.doubts.push_back(error);
    if (section.rows.empty()) continue;
    section.role = graph.is_delegate ? Role::delegate : Role::subgraph;
    section.has_metric[Metric::time] = true;
    section.own_runs = graph.timings ? graph.timings->count : 0;
    if (graph.timings) section.slowest_run = {graph.timings->max};
    if (!graph.is_delegate) {
      section.subgraph_index = graph.index;
      section.name = reading.profile.texts.keep(
          graph.name.empty() ? default_subgraph_name(graph.index) : graph.name);
    }
    sections.push_back(std::move(section));
  }
  if (!sections.empty()) relate_to_the_entry(sections);
  return sections;
}

std::string read_tflite_graphs(const PrintedReport& report, Reading& reading) {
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
  const auto is_called_once = [](const PrintedRow& row) {
    return row.calls < 2 * row.op_count && row.type != "AllocateTensors";
  };
  if (!first.timings && !first.has_a_row(is_called_once)) {
    profile.doubts.push_back(name + " calls no op once, so it may be that of a called subgraph");
  }
  std::vector<Section> sections = sections_of(report.runs, true, reading);
  if (!reading.ok()) return reading.error;
  const bool has_an_entry = !sections.empty() && sections[0].role != Role::delegate;
  if (!has_an_entry) return name + " has no subgraph's ops";
  profile.sections = std::move(sections);
  profile.run().role = Role::run;
  profile.runs = profile.run().own_runs;

  const std::vector<Section> steps = sections_of(report.initialization, false, reading);
  for (const Section& step : steps) {
    Section& added = profile.sections.emplace_back(step);
    added.role = &step == steps.data() ? Role::initialization : Role::subgraph_initialization;
    added.own_runs = steps.front().own_runs;
  }
  for (Section& section : profile.sections) {
    if (section.role != Role::run) section.slowest_run.reset();  // it may be of one call
  }
  return {};
}

}  // namespace

std::string read_tables(const PrintedReport& report, const Invocation& invocation,
                        const LogRequest& request, Reading& reading) {
  Profile& profile = reading.profile;
  profile.source = "benchmark_model's table";
  profile.timed_by = TimedBy::benchmark_model;
  const bool is_litert2 = is_of_litert2(report);
  std::string error = is_litert2
                          ? read_litert2_graph(report.runs[0], invocation.figures, request, profile)
                          : read_tflite_graphs(report, reading);
  if (!error.empty()) return error;
  profile.in_run_order = profile.run().rows.front().run_order.has_value();
  if (profile.whole_run && (is_litert2 || invocation.is_of_litert2)) {
    profile.whole_run->rows_include_warmup = profile.runs > profile.whole_run->runs;
  }
  // People often paste a single table, so there a missing Timings line only draws a note. If more
  // of the console is present, the line was lost.
  for (const PrintedGraph& graph : report.runs) {
    if (graph.timings) continue;
    const std::string lack = graph.place() + " has no Timings line";
    if (graph.tables.size() > 1 || report.runs.size() > 1 || graph.has_title ||
        !report.initialization.empty() || invocation.figures.mean) {
      profile.doubts.push_back(lack + ", so it is cut off or damaged");
      break;
    }
    reading.notes.push_back(lack + ", so the total is the sum of rounded times");
  }
  return settle_subgraphs(request.models, profile);
}

}  // namespace profwire::tool::benchmark
