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

#include "tool/read/benchmark/invocations.hpp"
#include "tool/read/benchmark/rows.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool::benchmark {

// In the order in which they are printed.
enum class TableKind : std::uint8_t { run_order, top_by_time, top_by_memory, summary };

struct PrintedTable {
  TableKind kind = TableKind::run_order;
  std::vector<PrintedRow> rows;
  std::size_t damaged_line = 0;  // the first line that looks like a row but cannot be read, or 0
};

// A subgraph, or the ops inside delegates.
struct PrintedGraph {
  LineSpan span;
  bool has_title = false;
  bool is_delegate = false;
  std::int32_t index = 0;
  std::string name;

  std::vector<PrintedTable> tables;
  std::optional<double> op_count;
  std::optional<Timings> timings;
  // LiteRT 2's Delegate Statistics, which stand after the Timings line in 2.1, and before it
  // in 2.2.
  std::optional<PrintedTable> delegated;
  bool has_delegated_last = false;

  std::string place() const { return table_at(span.first, span.last); }
  bool is_primary() const { return index == 0 && !is_delegate; }
  // Returns the first row of which `holds` is true, or null.
  template <class Predicate>
  const PrintedRow* find_row(Predicate holds) const {
    for (const PrintedTable& table : tables) {
      for (const PrintedRow& row : table.rows) {
        if (holds(row)) return &row;
      }
    }
    return nullptr;
  }
  template <class Predicate>
  bool has_a_row(Predicate holds) const {
    return find_row(holds) != nullptr;
  }
  bool has_rows() const {
    return has_a_row([](const PrintedRow&) { return true; });
  }
};

struct PrintedReport {
  LineSpan span;
  bool has_heading = false;
  std::vector<PrintedGraph> initialization;
  std::vector<PrintedGraph> runs;

  std::string name() const { return "the report at " + log_lines(span.first, span.last); }
};

// Returns none if the text has no table.
std::vector<PrintedReport> find_reports(std::string_view text);

}  // namespace profwire::tool::benchmark
