// Reads what TFLite's and LiteRT's benchmark_model print.
#pragma once

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

// Reads its reports, each of which is a set of tables or a message in the text format.
Readings read_benchmark_model(std::string_view text, const LogRequest& request);

// Reads the whole runs of a console that has no report.
Readings read_benchmark_runs(std::string_view text, const LogRequest& request);

}  // namespace profwire::tool
