#include "tool/read/benchmark/table_profile.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <vector>

#include "tool/read/benchmark/costs.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool::logs {
namespace {

// The message is written in picoseconds, because the CSV gives six digits of a time that may be
// under a microsecond.
constexpr std::uint64_t in_picoseconds = 1'000'000'000'000;
constexpr double picoseconds_in_a_microsecond = 1e6;

std::string name_of(const PrintedReport& report) {
  return "the report at " + log_lines(report.span.first, report.span.last);
}

class ModelWriter {
 public:
  explicit ModelWriter(ConsoleLog& log) : log_(log) {}

  // Writes the graphs to `model`. It also sets the log's run count and slowest run to those of the
  // entry subgraph, which is the one that calls the others.
  void write(const std::vector<PrintedGraph>& graphs, tflite_profiling::ModelProfilingData& model) {
    std::vector<GraphCosts> costs;
    costs.reserve(graphs.size());
    for (const PrintedGraph& graph : graphs) costs.push_back(costs_of(graph, log_.doubts));

    // The tables give no order among subgraphs, but a caller takes longer than what it calls.
    std::vector<std::size_t> order;
    for (std::size_t i = 0; i != graphs.size(); ++i) {
      if (!costs[i].ops.empty()) order.push_back(i);
    }
    const auto precedence = [&](std::size_t i) {
      return std::tuple(!graphs[i].is_delegate,
                        graphs[i].index == 0,
                        costs[i].total *
                            static_cast<double>(std::max<std::uint64_t>(costs[i].runs, 1)));
    };
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
      return precedence(a) > precedence(b);
    });
    const std::uint64_t entry_runs = order.empty() ? 0 : costs[order.front()].runs;

    std::vector<std::int64_t> first_run_order(graphs.size());
    std::int64_t next = 0;
    for (const std::size_t i : order) {
      first_run_order[i] = next;
      next += static_cast<std::int64_t>(costs[i].ops.size());
    }
    for (std::size_t i = 0; i != graphs.size(); ++i) {
      // Where either count is unknown, a graph is taken to run once in each run.
      const std::uint64_t runs = entry_runs == 0      ? 1
                                 : costs[i].runs != 0 ? costs[i].runs
                                                      : entry_runs;
      Repeated<tflite_profiling::OpProfileData>& rows = add_graph(graphs[i], model);
      for (const OpCost& cost : costs[i].ops) {
        tflite_profiling::OpProfileData& row = rows.add(log_.arena);
        write_row(cost, static_cast<double>(runs), row);
        row.run_order = first_run_order[i]++;
      }
    }
    log_.facts.run_count = entry_runs;
    log_.facts.slowest_run.reset();
    if (order.empty()) return;
    if (const auto& timings = graphs[order.front()].timings; timings && timings->slowest) {
      log_.facts.slowest_run =
          static_cast<double>(*timings->slowest) * picoseconds_in_a_microsecond;
    }
  }

 private:
  Repeated<tflite_profiling::OpProfileData>& add_graph(
      const PrintedGraph& graph, tflite_profiling::ModelProfilingData& model) {
    if (graph.is_delegate) return model.delegate_profiles.add(log_.arena).per_op_profiles;
    auto& subgraph = model.subgraph_profiles.add(log_.arena);
    subgraph.subgraph_name = log_.arena.copy(graph.name);
    subgraph.subgraph_index = graph.index;
    return subgraph.per_op_profiles;
  }

  void write_row(const OpCost& cost, double runs, tflite_profiling::OpProfileData& row) {
    const std::int64_t count = round_to_int64(cost.calls * runs);
    auto& time = row.inference_microseconds.ensure(log_.arena);
    time.sum = round_to_int64(cost.microseconds * runs * picoseconds_in_a_microsecond);
    if (count != 0) {
      time.count = count;
      time.avg = *time.sum / count;
    }
    if (cost.op == nullptr) {
      row.name = Str("(not listed)");
      return;
    }
    const PrintedOp& op = *cost.op;
    row.node_type = log_.arena.copy(op.type);
    row.name = op.name.empty() ? *row.node_type : log_.arena.copy(op.name);
    row.times_called = static_cast<std::int64_t>(op.calls);
    if (op.first) time.first = round_to_int64(*op.first * picoseconds_in_a_microsecond);
    // The table gives only the memory of the last call.
    if (!op.kilobytes) return;
    auto& memory = row.mem_kb.ensure(log_.arena);
    memory.last = memory.avg = round_to_int64(*op.kilobytes);
  }

  std::int64_t round_to_int64(double number) {
    constexpr double limit = 9e18;  // just under 2^63
    if (std::fabs(number) < limit) return std::llround(number);
    log_.error = "a time in the table adds up to more than 100 days, so it must be damaged";
    return 0;
  }

  ConsoleLog& log_;
};

// People often paste a single table, so there a missing Timings line only draws a note. If more of
// the report is present, the line was lost.
void doubt_missing_timings(const PrintedReport& report, ConsoleLog& log) {
  const auto has_timings = [](const PrintedGraph& graph) { return graph.timings.has_value(); };
  const auto lacking = std::find_if_not(report.runs.begin(), report.runs.end(), has_timings);
  if (lacking == report.runs.end()) return;
  const std::string table = table_at(lacking->span.first, lacking->span.last);
  const bool has_several_tables =
      lacking->top.was_printed && (lacking->run_order.was_printed || lacking->summary.was_printed);
  if (has_several_tables || report.runs.size() > 1 ||
      std::any_of(report.initialization.begin(), report.initialization.end(), has_timings)) {
    log.doubts.broken(table + " is cut off before its Timings line, or that line is damaged");
  } else {
    log.notes.push_back(table +
                        " has no Timings line, so the number of runs is unknown, and the total is "
                        "the sum of rounded times");
  }
}

// The primary graph is always printed first, and has a title only if another subgraph follows.
void doubt_missing_graphs(const PrintedReport& report, ConsoleLog& log) {
  if (report.runs.empty()) return;
  const PrintedGraph& first = report.runs.front();
  const std::string name = name_of(report);
  if (first.index != 0 || first.is_delegate) {
    log.doubts.broken(name +
                      " lacks the table of its primary graph, so its total may be a called "
                      "subgraph's: is its start cut off?");
  } else if (first.has_title && first.timings && report.runs.size() == 1) {
    log.doubts.broken(name +
                      " is cut off after its primary graph, so its other subgraphs are lost");
  }
}

bool has_a_table(const PrintedReport& report) {
  const auto has_one = [](const PrintedGraph& graph) {
    return graph.run_order.was_printed || graph.top.was_printed || graph.summary.was_printed;
  };
  return std::any_of(report.runs.begin(), report.runs.end(), has_one) ||
         std::any_of(report.initialization.begin(), report.initialization.end(), has_one);
}

// `is_one_of_several` is true if the log has several reports and the user did not pick this one by
// its number.
void read_report(const PrintedReport& report, bool is_one_of_several, ConsoleLog& log) {
  ModelWriter writer(log);
  if (!report.initialization.empty()) {
    writer.write(report.initialization, log.profile.init_profile.ensure(log.arena));
  }
  writer.write(report.runs, log.profile.runtime_profile.ensure(log.arena));
  log.facts.units_per_second = in_picoseconds;
  doubt_missing_timings(report, log);
  doubt_missing_graphs(report, log);
  if (is_one_of_several && !report.has_heading) {
    log.doubts.broken(name_of(report) +
                      " has no heading, so it may be a part of a damaged or wrapped one");
  }

  const auto& graphs = log.profile.runtime_profile->subgraph_profiles;
  if (std::all_of(graphs.begin(), graphs.end(), [](const auto& graph) {
        return graph.per_op_profiles.empty();
      })) {
    log.error = name_of(report) + " has no ops of the regular runs: is it cut off?";
  }
}

}  // namespace

bool read_benchmark_tables(std::string_view text, DumpNumber dump, ConsoleLog& log) {
  const std::vector<PrintedReport> reports = find_reports(text);
  if (std::none_of(reports.begin(), reports.end(), has_a_table)) return false;
  if (const auto chosen = ConsoleReports(text, spans_of(reports)).choose(dump, log)) {
    read_report(reports[*chosen], !dump && reports.size() > 1, log);
  }
  return true;
}

bool read_every_benchmark_report(std::string_view text, const TakeDump& take) {
  const std::vector<PrintedReport> reports = find_reports(text);
  if (std::none_of(reports.begin(), reports.end(), has_a_table)) return false;
  const auto read = [&reports](std::size_t index, ConsoleLog& log) {
    read_report(reports[index], reports.size() > 1, log);
  };
  ConsoleReports(text, spans_of(reports)).read_each(read, take);
  return true;
}

}  // namespace profwire::tool::logs
