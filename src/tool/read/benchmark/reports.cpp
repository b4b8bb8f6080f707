#include "tool/read/benchmark/reports.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/benchmark/tables.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool::logs {
namespace {

std::string lost_report_text(std::size_t restart) {
  return "benchmark_model starts again at " + log_line(restart) +
         ", and the report of that is lost";
}

// Reads a line such as `count=20 first=579 curr=559 min=476 max=624 avg=552.75 std=46`. A report's
// "Timings (microseconds): count=" and "Memory (bytes): count=" are passed over.
std::optional<BenchmarkRuns> whole_runs_in(std::string_view line) {
  if (!contains(line, " curr=") || contains(line, "s): count=")) return std::nullopt;
  const std::optional<Timings> timings = timings_of(line);
  if (!timings || !timings->slowest) return std::nullopt;
  return BenchmarkRuns{timings->runs, timings->mean.value, static_cast<double>(*timings->slowest)};
}

}  // namespace

ConsoleReports::ConsoleReports(std::string_view text, std::vector<LineSpan> reports)
    : reports_(std::move(reports)) {
  for (Lines lines(text); lines.next();) {
    const StatusLine status{lines.number(),
                            contains(lines.text(), "STARTING!"),
                            contains(lines.text(), "Benchmarking failed"),
                            contains(lines.text(), "Dropping ProfileBuffer event"),
                            whole_runs_in(lines.text())};
    if (status.is_a_start || status.is_a_failure || status.is_a_drop || status.runs) {
      status_lines_.push_back(status);
    }
  }
}

std::optional<std::size_t> ConsoleReports::choose(DumpNumber dump, ConsoleLog& log) const {
  if (dump && (*dump == 0 || *dump > reports_.size())) {
    log.error = no_such_dump(*dump, reports_.size(), "report");
    return std::nullopt;
  }
  const auto chosen = static_cast<std::size_t>(dump.value_or(reports_.size()) - 1);
  if (!dump && reports_.size() > 1) {
    log.doubts.guessed("the log holds " + detail::counted(reports_.size(), "report") +
                       " of benchmark_model; using the last, at " +
                       log_lines(reports_[chosen].first, reports_[chosen].last) +
                       "; --dump N picks another");
  }
  const std::size_t restart = add_doubts(chosen, log);
  if (restart != 0 && !dump) {
    log.doubts.broken(lost_report_text(restart) + "; --dump N picks an earlier one");
  }
  return chosen;
}

void ConsoleReports::read_each(const std::function<void(std::size_t, ConsoleLog&)>& read,
                               const TakeDump& take) const {
  for (std::size_t index = 0; index != reports_.size(); ++index) {
    ConsoleLog log;
    const std::size_t restart = add_doubts(index, log);
    if (restart != 0) log.doubts.broken(lost_report_text(restart));
    read(index, log);
    take(index + 1, log);
  }
}

// benchmark_model warns while it runs, so a report's status lines are those since the report
// before. The last report also gets all that follow it.
std::size_t ConsoleReports::add_doubts(std::size_t index, ConsoleLog& log) const {
  log.facts.is_from_device = false;
  const std::size_t after = index == 0 ? 0 : reports_[index - 1].last;
  const std::size_t end = reports_[index].last;
  const std::size_t through = index + 1 == reports_.size() ? SIZE_MAX : end;
  std::size_t dropping = 0;
  std::size_t failure = 0;
  std::size_t restart = 0;
  const auto is_earlier = [after](const StatusLine& status) { return status.line <= after; };
  for (auto status = std::partition_point(status_lines_.begin(), status_lines_.end(), is_earlier);
       status != status_lines_.end() && status->line <= through;
       ++status) {
    if (status->is_a_start && status->line > end) {
      restart = status->line;
      break;
    }
    if (status->is_a_start) dropping = failure = 0;
    if ((status->is_a_start || status->runs) && status->line < end) {
      log.benchmark_runs = status->runs;
    }
    if (status->is_a_failure) failure = status->line;
    if (status->is_a_drop && dropping == 0) dropping = status->line;
  }
  if (dropping != 0) {
    log.doubts.broken("benchmark_model dropped events (" + log_line(dropping) +
                      "), so some figures are too low; raise --max_profiling_buffer_entries");
  }
  if (failure != 0) {
    log.doubts.broken("benchmark_model failed at " + log_line(failure) +
                      ", so its runs may be cut short");
  }
  return restart;
}

}  // namespace profwire::tool::logs
