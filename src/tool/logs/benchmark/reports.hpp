// The reports of a console on which benchmark_model may have run more than once.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

struct LineSpan {
  std::size_t first = 0;
  std::size_t last = 0;
};

template <class Report>
std::vector<LineSpan> spans_of(const std::vector<Report>& reports) {
  std::vector<LineSpan> spans;
  spans.reserve(reports.size());
  for (const Report& report : reports) spans.push_back(report.span);
  return spans;
}

class ConsoleReports {
 public:
  // Pre: there is a report.
  ConsoleReports(std::string_view text, std::vector<LineSpan> reports);

  // The position of the report with this number, or else of the last. It adds the doubts that the
  // console around that report raises; with no result it sets the error.
  std::optional<std::size_t> choose(DumpNumber dump, ConsoleLog& log) const;

  // Calls `read` with each report's position and a log that has its doubts, and then `take`.
  void read_each(const std::function<void(std::size_t, ConsoleLog&)>& read,
                 const TakeDump& take) const;

 private:
  // A line in which benchmark_model says how it fares.
  struct StatusLine {
    std::size_t line;
    bool is_a_start;
    bool is_a_failure;
    bool is_a_drop;
    std::optional<BenchmarkRuns> runs;  // of the warm-up, or of the benchmark after it
  };

  // Returns the line at which the benchmark starts again after the last report, or 0.
  std::size_t add_doubts(std::size_t index, ConsoleLog& log) const;

  std::vector<LineSpan> reports_;
  std::vector<StatusLine> status_lines_;
};

}  // namespace profwire::tool::logs
