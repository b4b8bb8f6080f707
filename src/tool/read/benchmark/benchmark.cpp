// Pairs the reports in a log of benchmark_model with its invocations, and reads them.
#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "tool/common/file_types.hpp"
#include "tool/common/known_types.hpp"
#include "tool/common/lists.hpp"
#include "tool/read/benchmark/printed.hpp"

namespace profwire::tool {
namespace benchmark {
namespace {

// Adds what the console itself tells of a report.
void add_console(const Invocation& invocation, Profile& profile) {
  const BenchmarkFigures& whole = invocation.figures;
  const bool mentions_runs =
      invocation.phase != 0 || !invocation.last_count_line.empty() || invocation.has_results;
  if (invocation.failure_line != 0) {
    profile.doubts.push_back("benchmark_model failed at " + log_line(invocation.failure_line) +
                             ", so its runs may be cut short");
  } else if (mentions_runs && !whole.mean && whole.runs != 0.0) {
    profile.doubts.emplace_back("the console has lost the times of its whole runs");
  }
  if (!invocation.has_whole_runs()) return;
  const auto runs = static_cast<std::uint64_t>(whole.runs.value_or(0));
  profile.whole_run = {runs, *whole.mean, whole.min, whole.max, {}};
}

// A model is named by its file, or by its path if two of the console's files have the same name.
// One that ran with several numbers of threads counts as a model for each.
std::vector<Invocation> named_invocations(std::string_view text) {
  std::vector<Invocation> all = find_invocations(text);
  const auto file_of = [](const std::string& path) {
    return path.substr(path.find_last_of("/\\") + 1);
  };
  std::map<std::string, std::set<std::string>> threads;  // by path
  std::set<std::string> files;
  for (const Invocation& one : all) {
    threads[one.graph].insert(one.threads);
    files.insert(file_of(one.graph));
  }
  for (Invocation& one : all) {
    const bool names_threads = !one.threads.empty() && threads[one.graph].size() > 1;
    if (files.size() == threads.size()) one.graph = file_of(one.graph);
    if (names_threads && !one.graph.empty()) one.graph += ", threads: " + one.threads;
  }
  return all;
}

// Whether anything is printed of the ops of the regular runs.
bool has_ops(const PrintedReport& report) {
  const auto has_lines = [](const PrintedTable& table) {
    return !table.rows.empty() || table.damaged_line != 0;
  };
  return !report.message.empty() || has_any(report.runs, [&](const PrintedGraph& graph) {
    const bool has_run = graph.timings && graph.timings->count != 0;
    return has_run || graph.delegated || has_any(graph.tables, has_lines);
  });
}

void read_whole_runs(const Invocation& invocation, const LogRequest& request, Reading& reading) {
  Profile& profile = reading.profile;
  profile.message_type = known_type<tflite_benchmark::BenchmarkResult>().name();
  profile.source = "benchmark_model's console";
  set_whole_model(invocation.figures, profile);
  profile.whole_run.reset();
  if (!request.models.empty()) reading.error = "the console has no ops, so leave out --model";
  if (const std::size_t line = invocation.unended_line; line != 0) {
    profile.warnings.push_back(log_line(line) + " has no line end, so its last number is not read");
  }
  reading.notes.emplace_back(
      "benchmark_model's console times only whole runs; for the ops, give all that it writes with "
      "--enable_op_profiling=true, or in LiteRT 2 with --use_profiler");
}

// `is_one_of_several` says that the log's other reports are read too, and that one of them has ops.
void read_report(const PrintedReport& report, const Invocation& invocation, bool is_one_of_several,
                 const LogRequest& request, Reading& reading) {
  Profile& profile = reading.profile;
  add_console(invocation, profile);
  profile.model_file = profile.texts.keep(invocation.graph);
  if (!has_ops(report)) {
    if (invocation.has_whole_runs() && !is_one_of_several) {
      return read_whole_runs(invocation, request, reading);
    }
    reading.error = report.name() + " has no ops of the regular runs: is it cut off?";
    return;
  }
  if (const std::size_t line = invocation.dropping_line; line != 0) {
    profile.doubts.push_back(
        "benchmark_model dropped events (" + log_line(line) +
        "), so some figures are too low; raise --max_profiling_buffer_entries");
  }
  if (report.message.empty()) {
    reading.error = read_tables(report, invocation, request, reading);
    if (is_one_of_several && !report.has_heading && !invocation.figures.mean &&
        !is_of_litert2(report)) {
      profile.doubts.push_back(report.name() + " has no heading, so it may be a part of another");
    }
  } else {
    add_last_few(profile.doubts, report.message_faults, "lines are damaged");
    reading.message_text = report.message;
    reading.message_line = report.span.first;
  }
  if (profile.whole_run && profile.whole_run->runs == 0) {
    profile.whole_run->runs = std::max<std::uint64_t>(profile.runs, 1);
  }
}

// Reads the reports that the request asks for. An invocation without one counts as a lost dump.
Readings read_chosen(const std::vector<PrintedReport>& reports, std::string_view text,
                     const LogRequest& request) {
  if (reports.empty()) return {};
  const std::size_t wanted = request.dump.value_or(every_dump);
  Readings readings;
  if (wanted > reports.size()) {
    readings.emplace_back().error = no_such_dump(wanted, reports.size(), "report");
    return readings;
  }
  const bool reads_several =
      wanted == every_dump && reports.size() > 1 && has_any(reports, has_ops);
  const std::vector<Invocation> all = named_invocations(text);
  std::vector<Loss> before;
  std::size_t next = 0;
  for (auto own = all.begin(); own != all.end(); ++own) {
    const std::size_t end = own + 1 == all.end() ? SIZE_MAX : own[1].span.first;
    const std::size_t first = next;
    for (; next != reports.size() && reports[next].span.last < end; ++next) {
      if (wanted != every_dump && wanted != next + 1) continue;
      Reading& reading = readings.emplace_back();
      reading.number = next + 1;
      // Of several reports behind one console, only the first is its own.
      const Invocation console = next == first ? *own : Invocation();
      read_report(reports[next], console, reads_several, request, reading);
    }
    if (next != first || wanted != every_dump) continue;
    if (own == all.begin() && !own->has_whole_runs()) continue;  // it is other output
    const std::string loss =
        "the benchmark at " + log_lines(std::max<std::size_t>(own->span.first, 1), own->span.last) +
        " is left out, as it has no ops, or its report is lost or in another form";
    (next == 0 ? before : readings.back().losses).push_back({loss, own->graph});
  }
  readings.front().losses_before = std::move(before);
  return readings;
}

}  // namespace
}  // namespace benchmark

Readings read_benchmark_model(std::string_view text, const LogRequest& request) {
  std::vector<benchmark::PrintedReport> reports = benchmark::find_tables(text);
  if (reports.empty()) reports = benchmark::find_logged_messages(text);
  return benchmark::read_chosen(reports, text, request);
}

Readings read_benchmark_runs(std::string_view text, const LogRequest& request) {
  std::vector<benchmark::PrintedReport> empty_reports;
  for (const benchmark::Invocation& invocation : benchmark::find_invocations(text)) {
    if (invocation.has_whole_runs()) empty_reports.push_back({invocation.span});
  }
  return benchmark::read_chosen(empty_reports, text, request);
}

}  // namespace profwire::tool
