// Reads the table of LiteRT 2's own benchmark_model. Since 2.1 it has TFLite's banners with other
// meanings: `times called` and `curr=` cover all runs with the warm-up, `count=` is the number of
// nodes, and all subgraphs are in one table.
#pragma once

#include <string>

#include "tool/read/benchmark/invocations.hpp"
#include "tool/read/benchmark/tables.hpp"
#include "tool/read/console/reading.hpp"

namespace profwire::tool::benchmark {

bool is_of_litert2(const PrintedGraph& graph);

// Fills in the reading's profile. Returns why it cannot, or an empty string.
std::string read_litert2_table(const PrintedGraph& graph, const Invocation& invocation,
                               const LogRequest& request, Reading& reading);

}  // namespace profwire::tool::benchmark
