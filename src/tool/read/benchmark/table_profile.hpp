// Makes a profile of one of benchmark_model's printed reports.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tool/read/benchmark/printed.hpp"
#include "tool/read/console/reading.hpp"

namespace profwire::tool::benchmark {

// What a table's `times called` and Timings line stand for.
enum class Counting : std::uint8_t { one_run, all_runs };

struct GraphCosts {
  std::string error;  // why the graph cannot be used
  TableKind kind = TableKind::run_order;
  std::vector<Row> rows = {};  // for one run of the graph, or for all
  double total = 0;
  std::uint64_t runs = 0;  // 0 when unknown
};

// Takes the rows of the graph's first whole table, and otherwise of its first with rows. Their
// texts go to the profile, and so do the doubts.
GraphCosts costs_of(const PrintedGraph& graph, Counting counting, Profile& profile);

// Returns a row with the names and the calls of `printed`.
Row row_of(const PrintedRow& printed, double cost, TextStore& texts);

// Whether anything is printed of the ops of the regular runs.
bool has_ops(const PrintedReport& report);

// Fills in the reading's profile. Returns why it cannot, or an empty string. Pre: has_ops(report).
std::string read_tables(const PrintedReport& report, const Invocation& invocation,
                        const LogRequest& request, Reading& reading);

// From 2.1 on, LiteRT 2's own benchmark_model prints TFLite's banners with other meanings: `times
// called` and `curr=` cover all runs with the warm-up, `count=` is the number of nodes, and all
// subgraphs are in one table. litert2.cpp reads that for read_tables().
bool is_of_litert2(const PrintedGraph& graph);
std::string read_litert2_table(const PrintedGraph& graph, const Invocation& invocation,
                               const LogRequest& request, Reading& reading);

}  // namespace profwire::tool::benchmark
