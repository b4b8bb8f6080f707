// What each op of a printed graph costs in a run.
//
// The aligned table rounds an op's mean to a microsecond and its calls down, so their product can
// be far off. But the op's share, times the mean of the Timings line, is the same cost with other
// roundings. Each op gets the closer of the two, and where they disagree the table is damaged.
#pragma once

#include <cstdint>
#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/benchmark/tables.hpp"

namespace profwire::tool::logs {

struct OpCost {
  const PrintedOp* op;  // null for the time of ops that the table lacks
  double microseconds;  // in one run of the graph
  double calls;         // likewise
};

struct GraphCosts {
  std::vector<OpCost> ops;
  std::uint64_t runs = 0;  // 0 when unknown
  double total = 0;
};

// From the graph's most telling table. The result points into `graph`.
GraphCosts costs_of(const PrintedGraph& graph, Doubts& doubts);

}  // namespace profwire::tool::logs
