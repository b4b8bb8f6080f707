// Parses the reports that benchmark_model prints with op profiling on. Any part may be missing from
// a log. A whole report has a heading and graphs for the initialization, and the same for the runs:
//
//   Operator-wise Profiling Info for Regular Benchmark Runs:        the heading
//   Primary graph (name: main) profile:                             a graph's title
//   ====== Run Order ======                                         a banner, then its table
//   ====== Top by Computation Time ======
//   Number of nodes executed: 4
//   ====== Summary by node type ======
//   Timings (microseconds): count=20 first=508 curr=496 min=418 max=554 avg=487.05 std=43
//   Subgraph (index: 1, name: while_cond) profile:                  the next graph
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/read/benchmark/reports.hpp"
#include "tool/read/benchmark/rows.hpp"

namespace profwire::tool::logs {

struct PrintedTable {
  bool was_printed = false;
  std::vector<PrintedOp> ops;
  std::size_t damaged_line = 0;  // the first line that looks like a row but cannot be read, or 0
};

// The figures of a graph's Timings line. Times are in microseconds.
struct Timings {
  std::uint64_t runs = 0;  // how many runs the graph ran in
  PrintedNumber mean;
  std::optional<std::uint64_t> slowest;
};

// A subgraph, or the ops inside delegates.
struct PrintedGraph {
  bool is_delegate = false;
  std::int32_t index = 0;
  std::string name;
  bool has_title = false;
  LineSpan span;

  PrintedTable run_order;
  PrintedTable top;
  PrintedTable summary;
  std::optional<std::uint64_t> op_count;
  std::optional<Timings> timings;
};

struct PrintedReport {
  LineSpan span;
  bool has_heading = false;
  std::vector<PrintedGraph> initialization;
  std::vector<PrintedGraph> runs;
};

// Parses a line from its "count=" on. Returns nothing if it is damaged or cut off. The console
// gives the times of whole runs in the same words.
std::optional<Timings> timings_of(std::string_view line);

std::vector<PrintedReport> find_reports(std::string_view text);

}  // namespace profwire::tool::logs
