// Makes the sections of a profile from one of benchmark_model's printed reports. Each function that
// returns a string returns why it failed, or else an empty one.
#pragma once

#include <string>
#include <vector>

#include "tool/read/benchmark/printed.hpp"
#include "tool/read/console/reading.hpp"

namespace profwire::tool::benchmark {

// Fills in the reading's profile. Pre: report.runs is not empty.
std::string read_tables(const PrintedReport& report, const Invocation& invocation,
                        const LogRequest& request, Reading& reading);

// Fills in `rows` from the graph's first whole table, and otherwise from its first with rows.
// The figures are for one of the graph's own runs. The texts and the doubts go to the profile.
std::string read_graph(const PrintedGraph& graph, std::vector<Row>& rows, Profile& profile);

// Returns a row with the names and the calls of `printed`.
Row row_of(const PrintedRow& printed, double cost, TextStore& texts);

// Whether the report is of LiteRT 2's own benchmark_model; see litert2.cpp.
// Pre: report.runs is not empty.
bool is_of_litert2(const PrintedReport& report);
std::string read_litert2_graph(const PrintedGraph& graph, const BenchmarkFigures& console,
                               const LogRequest& request, Profile& profile);

}  // namespace profwire::tool::benchmark
