#include "tool/read/benchmark/benchmark.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "tool/common/file_types.hpp"
#include "tool/common/known_types.hpp"
#include "tool/read/benchmark/invocations.hpp"
#include "tool/read/benchmark/logged_message.hpp"
#include "tool/read/benchmark/table_profile.hpp"
#include "tool/read/console/lines.hpp"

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

// Says what the console itself tells of a report.
void add_console(const Invocation& invocation, Profile& profile) {
  if (invocation.failure_line != 0) {
    profile.doubts.push_back("benchmark_model failed at " + log_line(invocation.failure_line) +
                             ", so its runs may be cut short");
  }
  const BenchmarkFigures& whole = invocation.figures;
  if (!whole.mean || whole.runs == 0.0) return;
  const auto runs = static_cast<std::uint64_t>(whole.runs.value_or(0));
  profile.whole_run = {runs, *whole.mean, whole.min, whole.max, {}};
}

void doubt_dropped_events(const Invocation& invocation, Profile& profile) {
  if (invocation.dropping_line == 0) return;
  profile.doubts.push_back("benchmark_model dropped events (" + log_line(invocation.dropping_line) +
                           "), so some figures are too low; raise --max_profiling_buffer_entries");
}

// A model is named by its file, or by its path if two of the console's files have the same name.
std::map<std::string_view, std::string_view> names_of_graphs(const std::vector<Invocation>& all) {
  std::map<std::string_view, std::string_view> names;
  std::set<std::string_view> files;
  for (const Invocation& one : all) {
    const std::string_view path = one.graph;
    if (!path.empty()) files.insert(names[path] = path.substr(path.find_last_of("/\\") + 1));
  }
  if (files.size() == names.size()) return names;
  for (auto& [path, name] : names) name = path;
  return names;
}

// Returns the readings that the request asks for, each filled in by
// `read(report, its invocation, reading)`. No invocation without a report goes unmentioned.
template <class Report, class Read>
Readings read_chosen(const std::vector<Report>& reports, const std::vector<Invocation>& invocations,
                     const LogRequest& request, Read read) {
  const auto invocation_after = [&](const Report& report) {
    return std::partition_point(invocations.begin(), invocations.end(), [&](const Invocation& one) {
      return one.span.first <= report.span.last;
    });
  };
  const auto names = names_of_graphs(invocations);
  const auto name_of = [&](const Invocation& one) {
    return std::string(one.graph.empty() ? "" : names.at(one.graph));
  };
  Readings readings;
  const bool takes_all = request.dump.value_or(every_dump) == every_dump;
  const std::size_t last = takes_all ? reports.size() : request.dump.value_or(0);
  for (std::size_t number = takes_all ? 1 : last; number <= last; ++number) {
    Reading& reading = readings.emplace_back();
    reading.number = number;
    if (number == 0 || number > reports.size()) {
      reading.error = no_such_dump(number, reports.size(), "report");
      break;
    }
    const Report& report = reports[number - 1];
    const auto own = invocation_after(report) - 1;
    const auto unread = number == 1 ? invocations.begin() : invocation_after(reports[number - 2]);
    const auto next =
        number == reports.size() ? invocations.end() : invocation_after(reports[number]) - 1;
    for (auto lost = number == 1 ? invocations.begin() : own; takes_all && lost < next; ++lost) {
      if (lost != own && (lost != invocations.begin() || has_whole_runs(*lost))) {
        (lost < own ? reading.losses_before : reading.losses)
            .push_back({left_out_text(*lost), name_of(*lost)});
      }
    }
    // Of several reports behind one console, only the first is its own.
    const Invocation invocation = unread <= own ? *own : Invocation();
    add_console(invocation, reading.profile);
    read(report, invocation, reading);
    Profile& profile = reading.profile;
    if (profile.whole_run && profile.whole_run->runs == 0) {
      profile.whole_run->runs = std::max<std::uint64_t>(profile.runs, 1);
    }
    profile.model_file = profile.texts.keep(name_of(invocation));
  }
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
    reading.profile.warnings.push_back(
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
  if (reports.empty()) return {};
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
  return read_chosen(reports, find_invocations(text), request, read);
}

Readings read_logged_messages(std::string_view text, const LogRequest& request) {
  const std::vector<LoggedMessage> messages = find_logged_messages(text);
  if (messages.empty()) return {};
  const auto read = [](const LoggedMessage& message, const Invocation& own, Reading& reading) {
    doubt_dropped_events(own, reading.profile);
    Doubts& doubts = reading.profile.doubts;
    add_last_few(doubts, message.faults, "lines are damaged");
    if (!message.has_runs) doubts.emplace_back("the message is cut off before its runtime_profile");
    reading.message_text = message.text;
    reading.message_line = message.span.first;
  };
  return read_chosen(messages, find_invocations(text), request, read);
}

}  // namespace
}  // namespace benchmark

Readings read_benchmark_model(std::string_view text, const LogRequest& request) {
  Readings readings = benchmark::read_printed_reports(text, request);
  return readings.empty() ? benchmark::read_logged_messages(text, request) : std::move(readings);
}

Readings read_benchmark_runs(std::string_view text, const LogRequest& request) {
  using benchmark::Invocation;
  const std::vector<Invocation> all = benchmark::find_invocations(text);
  std::vector<Invocation> timed;
  std::copy_if(all.begin(), all.end(), std::back_inserter(timed), benchmark::has_whole_runs);
  if (timed.empty()) return {};
  const auto read = [&](const Invocation&, const Invocation& own, Reading& reading) {
    benchmark::read_whole_runs(own, false, request, reading);
  };
  return benchmark::read_chosen(timed, all, request, read);
}

}  // namespace profwire::tool
