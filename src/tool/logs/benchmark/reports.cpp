#include "tool/logs/benchmark/reports.hpp"

#include <cstdint>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/logs/lines.hpp"

namespace profwire::tool::logs {

std::optional<std::size_t> choose_report(std::string_view text,
                                         const std::vector<LineSpan>& reports, DumpNumber dump,
                                         ConsoleLog& log) {
  log.facts.is_from_device = false;
  if (dump && (*dump == 0 || *dump > reports.size())) {
    log.error = no_such_dump(*dump, reports.size(), "report");
    return std::nullopt;
  }
  const auto chosen = static_cast<std::size_t>(dump.value_or(reports.size()) - 1);
  if (!dump && reports.size() > 1) {
    log.doubts.guessed("the log holds " + detail::counted(reports.size(), "report") +
                       " of benchmark_model; using the last, at " +
                       log_lines(reports[chosen].first, reports[chosen].last) +
                       "; --dump N picks another");
  }

  // A benchmark warns while it runs, which is before its report.
  const std::size_t after = chosen == 0 ? 0 : reports[chosen - 1].last;
  const std::size_t through = chosen + 1 == reports.size() ? SIZE_MAX : reports[chosen].last;
  std::size_t dropping = 0;
  std::size_t failure = 0;
  std::size_t restart = 0;
  for (Lines lines(text); lines.next() && lines.number() <= through;) {
    if (lines.number() <= after) continue;
    if (contains(lines.text(), "STARTING!")) {
      if (lines.number() > reports[chosen].last) {
        restart = lines.number();
        break;
      }
      dropping = failure = 0;
    }
    if (contains(lines.text(), "Benchmarking failed")) failure = lines.number();
    if (dropping == 0 && contains(lines.text(), "Dropping ProfileBuffer event")) {
      dropping = lines.number();
    }
  }
  if (dropping != 0) {
    log.doubts.broken("benchmark_model dropped events (" + log_line(dropping) +
                      "), so some figures are too low; raise --max_profiling_buffer_entries");
  }
  if (failure != 0) {
    log.doubts.broken("benchmark_model failed at " + log_line(failure) +
                      ", so its runs may be cut short");
  }
  if (restart != 0 && !dump) {
    log.doubts.broken("benchmark_model starts again at " + log_line(restart) +
                      ", and the report of that is lost; --dump N picks an earlier one");
  }
  return chosen;
}

}  // namespace profwire::tool::logs
