// Chooses among the reports of a console on which benchmark_model may have run more than once, and
// reads what the console says around each. A report is a set of tables or a logged message.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/read/bridge/bridge.hpp"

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
  // `reports` has the lines of each report, in order.
  // Pre: it is not empty.
  ConsoleReports(std::string_view text, std::vector<LineSpan> reports);

  // Returns the index of the report that `dump` numbers, or else of the last, and adds the doubts
  // that the console raises about it. If there is no such report, it sets the log's error.
  std::optional<std::size_t> choose(DumpNumber dump, ConsoleLog& log) const;

  // For each report, calls `read` with its index and a new log that has its doubts, and then passes
  // that log to `take`.
  void read_each(const std::function<void(std::size_t, ConsoleLog&)>& read,
                 const TakeDump& take) const;

 private:
  // A line outside the reports in which benchmark_model tells of its progress.
  struct StatusLine {
    std::size_t line;
    bool is_a_start;                    // "STARTING!"
    bool is_a_failure;                  // "Benchmarking failed"
    bool is_a_drop;                     // "Dropping ProfileBuffer event"
    std::optional<BenchmarkRuns> runs;  // of the warm-up, or of the benchmark after it
  };

  // Adds the doubts and facts of the status lines that belong to this report. If it is the last
  // report and benchmark_model starts again after it, returns that line, and otherwise 0.
  std::size_t add_doubts(std::size_t index, ConsoleLog& log) const;

  std::vector<LineSpan> reports_;
  std::vector<StatusLine> status_lines_;
};

}  // namespace profwire::tool::logs
