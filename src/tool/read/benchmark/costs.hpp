// Works out the time that each op of a printed graph takes in one run, which is called its cost.
//
// A table rounds an op's mean to a microsecond and its calls down, so their product can be far off:
// an op of 200 µs with 15 calls in 10 runs shows 1 call, but costs 300 µs. So the cost is the op's
// share of the Timings line's mean, and the product is the check of it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tool/read/benchmark/tables.hpp"
#include "tool/read/console/reading.hpp"

namespace profwire::tool::benchmark {

// What a table's `times called` and Timings line stand for.
enum class Counting : std::uint8_t { one_run, all_runs };

struct GraphCosts {
  std::string error;  // why the graph cannot be used
  TableKind kind = TableKind::run_order;
  std::vector<Row> rows;  // for one run of the graph, or for all
  double total = 0;
  std::uint64_t runs = 0;  // 0 when unknown
};

// Takes the rows of the graph's first whole table, and otherwise of its first with rows. Their
// texts go to the reading's profile, and so do the doubts.
GraphCosts costs_of(const PrintedGraph& graph, Counting counting, Reading& reading);

// Returns a row with the names and the calls of `printed`.
Row row_of(const PrintedRow& printed, double cost, TextStore& texts);

}  // namespace profwire::tool::benchmark
