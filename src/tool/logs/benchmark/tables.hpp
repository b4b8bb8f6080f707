// The reports that benchmark_model prints with op profiling on, as far as a log holds them:
//
//   report:  [initialization's heading, graphs]  [the runs' heading]  graphs
//   graph:   [title]  Run Order  Top by Computation Time  count  Summary by node type  Timings
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/logs/benchmark/reports.hpp"
#include "tool/logs/benchmark/rows.hpp"

namespace profwire::tool::logs {

struct PrintedTable {
  bool was_printed = false;
  std::vector<PrintedOp> ops;
  std::size_t damaged_line = 0;  // the first, or 0
};

struct Timings {
  std::uint64_t runs = 0;  // in which the graph ran
  PrintedNumber mean;      // in microseconds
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

// From "count=" on. The console gives the times of whole runs in the same words.
std::optional<Timings> timings_of(std::string_view line);

std::vector<PrintedReport> find_reports(std::string_view text);

}  // namespace profwire::tool::logs
