#include "tool/read/benchmark/benchmark.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tool/common/file_types.hpp"
#include "tool/common/known_types.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/invocations.hpp"
#include "tool/read/benchmark/litert2.hpp"
#include "tool/read/benchmark/logged_message.hpp"
#include "tool/read/benchmark/table_profile.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace benchmark {
namespace {

// The lines of a notebook's output are JSON strings, in which no table can be read.
bool is_a_notebook(std::string_view text) { return contains(text, "\"cell_type\""); }

// Returns the readings that the request asks for, each filled in by `read(index, reading)`.
template <class Report, class Read>
Readings read_chosen(const std::vector<Report>& reports, const LogRequest& request, Read read) {
  Readings readings;
  if (reports.empty()) return readings;
  const bool takes_all = request.dump == every_dump;
  const std::size_t last = takes_all ? reports.size() : request.dump.value_or(reports.size());
  for (std::size_t number = takes_all ? 1 : last; number <= last; ++number) {
    Reading& reading = readings.emplace_back();
    reading.number = number;
    if (number == 0 || number > reports.size()) {
      reading.error = no_such_dump(number, reports.size(), "report");
      break;
    }
    if (const LineSpan span = reports[number - 1].span; !request.dump && number > 1) {
      reading.warnings.push_back("the log holds " + detail::counted(number, "report") +
                                 " of benchmark_model; using the last, at " +
                                 log_lines(span.first, span.last) + "; --dump N picks another");
    }
    read(number - 1, reading);
  }
  return readings;
}

// Returns the invocation that printed a report, with nothing in it if the report before is also
// its own. It adds a doubt if a later one has no report.
template <class Report>
Invocation invocation_of(const std::vector<Report>& reports, std::size_t index,
                         const std::vector<Invocation>& invocations, const LogRequest& request,
                         Reading& reading) {
  const auto next =
      std::partition_point(invocations.begin(), invocations.end(), [&](const Invocation& one) {
        return one.span.first <= reports[index].span.last;
      });
  const bool is_picked = request.dump && request.dump != every_dump;
  if (index + 1 == reports.size() && next != invocations.end() && !is_picked) {
    reading.profile.doubts.push_back(
        "benchmark_model starts again at " + log_line(next->span.first) +
        ", and the report of that is lost; --dump N picks an earlier one");
  }
  const Invocation& own = *(next - 1);
  return index != 0 && own.span.first <= reports[index - 1].span.last ? Invocation() : own;
}

void doubt_failure(const Invocation& invocation, Reading& reading) {
  if (invocation.failure_line == 0) return;
  reading.profile.doubts.push_back("benchmark_model failed at " +
                                   log_line(invocation.failure_line) +
                                   ", so its runs may be cut short");
}

// Adds what the console says to a profile of ops.
void add_console(const Invocation& invocation, Reading& reading) {
  Profile& profile = reading.profile;
  doubt_failure(invocation, reading);
  if (invocation.dropping_line != 0) {
    profile.doubts.push_back(
        "benchmark_model dropped events (" + log_line(invocation.dropping_line) +
        "), so some figures are too low; raise --max_profiling_buffer_entries");
  }
  const BenchmarkFigures& whole = invocation.figures;
  if (!whole.runs || !whole.mean || !whole.max) return;
  BenchmarkRuns runs{static_cast<std::uint64_t>(*whole.runs), *whole.mean, *whole.max};
  if (invocation.program == Program::litert2 && profile.runs > runs.count) {
    runs.warmups = profile.runs - runs.count;
  }
  profile.benchmark_runs = runs;
}

void read_whole_runs(const Invocation& invocation, bool has_a_report, const LogRequest& request,
                     Reading& reading) {
  Profile& profile = reading.profile;
  profile.message_type = known_type<tflite_benchmark::BenchmarkResult>().name();
  profile.source = "benchmark_model's console";
  set_whole_model(invocation.figures, profile);
  doubt_failure(invocation, reading);
  if (!request.models.empty()) reading.error = "the console has no ops, so leave out --model";
  if (invocation.unended_line != 0) {
    reading.warnings.push_back(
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

bool has_whole_runs(const Invocation& invocation) {
  return invocation.figures.mean && invocation.figures.runs != 0.0;
}

Readings read_printed_reports(std::string_view text, const LogRequest& request) {
  const std::vector<PrintedReport> reports = find_reports(text);
  if (reports.empty()) return {};
  const std::vector<Invocation> invocations = find_invocations(text);
  return read_chosen(reports, request, [&](std::size_t index, Reading& reading) {
    const PrintedReport& report = reports[index];
    const Invocation invocation = invocation_of(reports, index, invocations, request, reading);
    const std::string name = "the report at " + log_lines(report.span.first, report.span.last);
    const bool is_one_of_several =
        reports.size() > 1 && request.dump.value_or(every_dump) == every_dump;
    if (!has_ops(report)) {
      reading.error = name + " has no ops of the regular runs: is it cut off?";
      if (is_one_of_several || !has_whole_runs(invocation)) return;
      reading.error.clear();
      return read_whole_runs(invocation, true, request, reading);
    }
    reading.error = read_tables(report, invocation, request, reading);
    add_console(invocation, reading);
    if (is_one_of_several && !report.has_heading && !invocation.figures.mean &&
        !is_of_litert2(report.runs.front())) {
      reading.profile.doubts.push_back(
          name + " has no heading, so it may be a part of a damaged or wrapped one");
    }
  });
}

Readings read_logged_messages(std::string_view text, const LogRequest& request) {
  std::vector<LoggedMessage> messages = find_logged_messages(text);
  if (messages.empty()) return {};
  const std::vector<Invocation> invocations = find_invocations(text);
  return read_chosen(messages, request, [&](std::size_t index, Reading& reading) {
    LoggedMessage& message = messages[index];
    add_console(invocation_of(messages, index, invocations, request, reading), reading);
    Doubts& doubts = reading.profile.doubts;
    add_last_few(doubts, std::move(message.faults), "lines are damaged");
    if (!message.has_runs) doubts.emplace_back("the message is cut off before its runtime_profile");
    reading.message_text = std::move(message.text);
    reading.message_line = message.span.first;
  });
}

}  // namespace
}  // namespace benchmark

Readings read_benchmark_model(std::string_view text, const LogRequest& request) {
  if (benchmark::is_a_notebook(text)) return {};
  Readings readings = benchmark::read_printed_reports(text, request);
  return readings.empty() ? benchmark::read_logged_messages(text, request) : std::move(readings);
}

Readings read_benchmark_runs(std::string_view text, const LogRequest& request) {
  using benchmark::Invocation;
  if (benchmark::is_a_notebook(text)) return {};
  const std::vector<Invocation> invocations = benchmark::find_invocations(text);
  std::vector<Invocation> timed;
  std::copy_if(invocations.begin(),
               invocations.end(),
               std::back_inserter(timed),
               benchmark::has_whole_runs);
  return benchmark::read_chosen(timed, request, [&](std::size_t index, Reading& reading) {
    const Invocation own = benchmark::invocation_of(timed, index, invocations, request, reading);
    benchmark::read_whole_runs(own, false, request, reading);
    if (request.dump == every_dump && index != 0) reading.notes.clear();
  });
}

}  // namespace profwire::tool
