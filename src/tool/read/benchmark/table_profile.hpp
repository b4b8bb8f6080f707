// Makes a profile of one of benchmark_model's printed reports.
#pragma once

#include <string>

#include "tool/read/benchmark/invocations.hpp"
#include "tool/read/benchmark/tables.hpp"
#include "tool/read/console/reading.hpp"

namespace profwire::tool::benchmark {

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
