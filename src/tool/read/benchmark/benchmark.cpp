#include "tool/read/console/reading.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "tool/common/file_types.hpp"
#include "tool/common/known_types.hpp"
#include "tool/read/benchmark/table_profile.hpp"

namespace profwire::tool {
namespace benchmark {
namespace {

bool has_whole_runs(const Invocation& invocation) {
  return invocation.figures.mean && invocation.figures.runs != 0.0;
}

std::string left_out_text(const Invocation& invocation) {
  return "the benchmark at " +
         log_lines(std::max<std::size_t>(invocation.span.first, 1), invocation.span.last) +
         " is left out, as " +
         (has_whole_runs(invocation) ? "it has no ops, or has them in another form"
                                     : "its report is lost");
}

// Adds what the console itself tells of a report.
void add_console(const Invocation& invocation, Profile& profile) {
  const BenchmarkFigures& whole = invocation.figures;
  const bool mentions_runs = invocation.phase != 0 || !invocation.last_count_line.empty() ||
                             invocation.program != Program::unknown;
  if (invocation.failure_line != 0) {
    profile.doubts.push_back("benchmark_model failed at " + log_line(invocation.failure_line) +
                             ", so its runs may be cut short");
  } else if (mentions_runs && !whole.mean && whole.runs != 0.0) {
    profile.doubts.emplace_back("the console has lost the times of its whole runs");
  }
  if (!has_whole_runs(invocation)) return;
  const auto runs = static_cast<std::uint64_t>(whole.runs.value_or(0));
  profile.whole_run = {runs, *whole.mean, whole.min, whole.max, {}};
}

void doubt_dropped_events(const Invocation& invocation, Profile& profile) {
  if (invocation.dropping_line == 0) return;
  profile.doubts.push_back("benchmark_model dropped events (" + log_line(invocation.dropping_line) +
                           "), so some figures are too low; raise --max_profiling_buffer_entries");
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

// Returns the readings that the request asks for, each filled in by
// `read(report, its invocation, reading)`. An invocation without a report counts as a lost dump.
template <class Report, class Read>
Readings read_chosen(const std::vector<Report>& reports, std::string_view text,
                     const LogRequest& request, Read read) {
  if (reports.empty()) return {};
  const std::size_t wanted = request.dump.value_or(every_dump);
  Readings readings;
  if (wanted > reports.size()) {
    readings.emplace_back().error = no_such_dump(wanted, reports.size(), "report");
    return readings;
  }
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
      const Invocation invocation = next == first ? *own : Invocation();
      Profile& profile = reading.profile;
      add_console(invocation, profile);
      read(reports[next], invocation, reading);
      if (profile.whole_run && profile.whole_run->runs == 0) {
        profile.whole_run->runs = std::max<std::uint64_t>(profile.runs, 1);
      }
      profile.model_file = profile.texts.keep(invocation.graph);
    }
    if (next == first && wanted == every_dump && (own != all.begin() || has_whole_runs(*own))) {
      (next == 0 ? before : readings.back().losses).push_back({left_out_text(*own), own->graph});
    }
  }
  readings.front().losses_before = std::move(before);
  return readings;
}

void read_whole_runs(const Invocation& invocation, bool has_a_report, const LogRequest& request,
                     Reading& reading) {
  Profile& profile = reading.profile;
  profile.message_type = known_type<tflite_benchmark::BenchmarkResult>().name();
  profile.source = "benchmark_model's console";
  set_whole_model(invocation.figures, profile);
  profile.whole_run.reset();
  if (!request.models.empty()) reading.error = "the console has no ops, so leave out --model";
  if (invocation.unended_line != 0) {
    profile.warnings.push_back(
        log_line(invocation.unended_line) +
        " has no line end, so its last number may be cut off, and is not read");
  }
  const char* const advice =
      has_a_report ? "it is cut off before the ops, or its delegate reports none"
      : invocation.profiles_ops
          ? "the ops went to its --op_profiling_output_file, or it is cut off before them"
      : invocation.program == Program::litert2 ? "for the ops, add --use_profiler"
      : invocation.program == Program::tflite
          ? "for the ops, add --enable_op_profiling=true"
          : "for the ops, add --enable_op_profiling=true, or in LiteRT 2 --use_profiler";
  reading.notes.push_back(std::string("benchmark_model's console times only whole runs; ") +
                          advice);
}

Readings read_printed_reports(std::string_view text, const LogRequest& request) {
  const std::vector<PrintedReport> reports = find_reports(text);
  const bool reads_one_of_several =
      reports.size() > 1 && request.dump.value_or(every_dump) == every_dump;
  const auto read = [&](const PrintedReport& report, const Invocation& own, Reading& reading) {
    if (has_ops(report)) {
      reading.error = read_tables(report, own, request, reading);
      doubt_dropped_events(own, reading.profile);
      if (reads_one_of_several && !report.has_heading && !own.figures.mean &&
          !is_of_litert2(report.runs.front())) {
        reading.profile.doubts.push_back(
            report.name() + " has no heading, so it may be a part of a damaged or wrapped one");
      }
    } else if (has_whole_runs(own) && !reads_one_of_several) {
      read_whole_runs(own, true, request, reading);
    } else {
      reading.error = report.name() + " has no ops of the regular runs: is it cut off?";
    }
  };
  return read_chosen(reports, text, request, read);
}

Readings read_logged_messages(std::string_view text, const LogRequest& request) {
  const auto read = [](const LoggedMessage& message, const Invocation& own, Reading& reading) {
    doubt_dropped_events(own, reading.profile);
    Doubts& doubts = reading.profile.doubts;
    add_last_few(doubts, message.faults, "lines are damaged");
    if (!message.has_runs) doubts.emplace_back("the message is cut off before its runtime_profile");
    reading.message_text = message.text;
    reading.message_line = message.span.first;
  };
  return read_chosen(find_logged_messages(text), text, request, read);
}

}  // namespace
}  // namespace benchmark

Readings read_benchmark_model(std::string_view text, const LogRequest& request) {
  Readings readings = benchmark::read_printed_reports(text, request);
  return readings.empty() ? benchmark::read_logged_messages(text, request) : std::move(readings);
}

Readings read_benchmark_runs(std::string_view text, const LogRequest& request) {
  using benchmark::Invocation;
  std::vector<Invocation> timed = benchmark::find_invocations(text);
  timed.erase(std::remove_if(timed.begin(), timed.end(), std::not_fn(benchmark::has_whole_runs)),
              timed.end());
  const auto read = [&](const Invocation&, const Invocation& own, Reading& reading) {
    benchmark::read_whole_runs(own, false, request, reading);
  };
  return benchmark::read_chosen(timed, text, request, read);
}

}  // namespace profwire::tool
