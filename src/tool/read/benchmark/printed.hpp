// The parts of what benchmark_model prints, how they are found, and how they become a profile. Any
// part may be missing. Times are in microseconds, and a line number is 0 if there is no such line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/lists.hpp"
#include "tool/profile/profile.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/console/reading.hpp"

namespace profwire::tool::benchmark {

// How far a number of six significant digits may be from the truth, as a part of it. It also covers
// a percentage with three decimals, as a part of the whole.
inline constexpr double six_digits = 5.1e-6;

// Reads a number with no sign, which is small enough that any product of two is finite.
std::optional<double> read_figure(std::string_view cell, char separator = ' ');

struct LineSpan {
  std::size_t first = 0;
  std::size_t last = 0;
};

// The figures of a line from its "count=" on. A table's Timings line has them too.
struct Timings {
  std::uint64_t count = 0;
  double mean = 0;
  double min = 0;
  double max = 0;
  double first = 0;
  bool is_bare = false;  // the line is only `count=1 curr=317`
};

// Returns nothing if the line is damaged or cut off.
std::optional<Timings> timings_of(std::string_view line);

// What the console says around a report, each time that the program is invoked:
//
//   STARTING!
//   Running benchmark for at least 1 iterations ...
//   count=1 curr=66                                                     the warm-up
//   Running benchmark for at least 20 iterations ...
//   count=20 first=579 curr=559 min=476 max=624 avg=552.75 std=46       the measured runs
//   Inference timings in us: Init: 1167, ..., Inference (avg): 552.75   the results
struct Invocation {
  LineSpan span;
  bool has_results = false;
  bool is_of_litert2 = false;   // as its results show
  int phase = 0;                // how many `Running benchmark` lines it has
  std::string last_count_line;  // until the results
  std::string graph;            // the path of its model, or empty
  std::string threads;          // empty unless it states their number
  BenchmarkFigures figures;     // it has a mean only if the measured runs are there
  std::size_t dropping_line = 0;
  std::size_t failure_line = 0;
  std::size_t unended_line = 0;  // the log's last line, if it stops at a digit

  bool has_whole_runs() const { return figures.mean && figures.runs != 0.0; }
};

// The first starts before the text's first line, so that every line belongs to one.
std::vector<Invocation> find_invocations(std::string_view text);

// An op, or all ops of a type.
struct PrintedRow {
  std::string type;
  std::string name;  // empty for a type
  double average = 0;
  std::optional<double> first = {};
  std::optional<double> share = {};  // of its table's time, from 0 to 1
  double share_rounding = 1;         // half a unit of the share's last digit
  double kilobytes = 0;
  double calls = 1;
  double op_count = 1;
};

// The header of a table, aligned or as CSV, by which its rows are read:
//
//   [node type]  [first]  [avg ms]      [%]   [cdf%]  [mem KB]  [times called]  [Name]
//       CONV_2D    0.508     0.487  80.000%  80.000%     0.000               1  [conv]:0
struct Columns {
  PrefixPattern prefix;
  // A space stands for the aligned form, which is split at any blanks, since pasting may turn its
  // tabs into spaces.
  char separator = ' ';
  std::vector<std::string> names;  // in lower case, with no spaces or underscores

  std::optional<std::size_t> position_of(std::string_view name) const;
};

// Each of these returns nothing if the line is of another kind. A row comes without its prefix.
std::optional<Columns> read_header(std::string_view line);
std::optional<PrintedRow> read_row(std::string_view line, const Columns& columns);
std::optional<PrintedRow> read_delegated_type(std::string_view line);

// In the order in which they are printed.
enum class TableKind : std::uint8_t { run_order, top_by_time, top_by_memory, summary };

struct PrintedTable {
  TableKind kind = TableKind::run_order;
  bool has_sums = false;  // whether a row's average is that of a run, and not of a call
  std::vector<PrintedRow> rows = {};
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
  template <class Predicate>
  bool has_a_row(Predicate holds) const {
    return has_any(tables, [&](const PrintedTable& table) { return has_any(table.rows, holds); });
  }
};

// A whole report has a heading and graphs for the initialization, and the same for the runs:
//
//   Operator-wise Profiling Info for Regular Benchmark Runs:        the heading
//   Primary graph (name: main) profile:                             a graph's title
//   ====== Run Order ======                                         a banner, then its table
//   ====== Top by Computation Time ======
//   Number of nodes executed: 4
//   ====== Summary by node type ======
//   Timings (microseconds): count=20 first=508 curr=496 min=418 max=554 avg=487.05 std=43
//   Subgraph (index: 1, name: while_cond) profile:                  the next graph
//
// In proto mode with no output file, it is a message in the text format: `INFO: init_profile {`.
struct PrintedReport {
  LineSpan span;
  bool has_heading = false;
  std::vector<PrintedGraph> initialization = {};
  std::vector<PrintedGraph> runs = {};
  std::string message = {};  // without prefixes, and with a line for each log line of the span
  std::vector<std::string> message_faults = {};

  std::string name() const { return "the report at " + log_lines(span.first, span.last); }
};

// Returns none if the text has no table.
std::vector<PrintedReport> find_tables(std::string_view text);

// Returns none unless the text is a console.
std::vector<PrintedReport> find_logged_messages(std::string_view text);

// Each of these returns why it failed, or an empty string. A report must have a graph of the runs.
std::string read_tables(const PrintedReport& report, const Invocation& invocation,
                        const LogRequest& request, Reading& reading);
std::string read_litert2_graph(const PrintedGraph& graph, const BenchmarkFigures& console,
                               const LogRequest& request, Profile& profile);
// Fills in `rows` from the graph's first whole table, and otherwise from its first with rows.
// The figures are for one of the graph's own runs. The texts and the doubts go to the profile.
std::string read_graph(const PrintedGraph& graph, std::vector<Row>& rows, Profile& profile);

bool is_of_litert2(const PrintedReport& report);
Row row_of(const PrintedRow& printed, double cost, TextStore& texts);

}  // namespace profwire::tool::benchmark
