// Works out the time that each op of a printed graph takes in one run, which is called its cost.
//
// The aligned table rounds an op's mean to a microsecond and its calls down, so their product can
// be far off: an op of 200 µs with 15 calls in 10 runs shows 1 call, but costs 300 µs. The op's
// share, times the mean of the Timings line, is the same cost with other roundings. Each op gets
// the more precise of the two, and if they contradict each other the table is damaged.
#pragma once

#include <cstdint>
#include <vector>

#include "tool/read/benchmark/tables.hpp"
#include "tool/read/bridge/bridge.hpp"

namespace profwire::tool::logs {

struct OpCost {
  const PrintedOp* op;  // null for the time of ops that the table lacks
  double microseconds;  // in one run of the graph
  double calls;         // in one run of the graph
};

struct GraphCosts {
  std::vector<OpCost> ops;
  std::uint64_t runs = 0;  // 0 when unknown
  double total = 0;
};

// Uses the most detailed of the graph's tables. The result points into `graph`.
GraphCosts costs_of(const PrintedGraph& graph, Doubts& doubts);

}  // namespace profwire::tool::logs
