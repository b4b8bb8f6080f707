// Turns benchmark_model's printed tables into the message that its proto mode would have written.
#pragma once

#include <string_view>

#include "tool/read/bridge/bridge.hpp"

namespace profwire::tool::logs {

// Reads the report with this number, or else the last. Returns false if the text holds no table.
bool read_benchmark_tables(std::string_view text, DumpNumber dump, ConsoleLog& log);
bool read_every_benchmark_report(std::string_view text, const TakeDump& take);

}  // namespace profwire::tool::logs
