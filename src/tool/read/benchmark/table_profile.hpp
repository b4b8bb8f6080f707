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

}  // namespace profwire::tool::benchmark
