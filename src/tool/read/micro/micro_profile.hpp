// The entry point for reading what tflite::MicroProfiler prints; see docs/printed-profiles.md.
// table.hpp defines the terms. The steps are:
//
//   1. forms.hpp reads the lines into tables, for each of the profiler's three forms.
//   2. non_op_events.hpp, uncleared_events.hpp and run_starts.hpp make each table one run.
//   3. table_checks.hpp finds the runs that are damaged.
//   4. micro_profile.cpp picks one form, and run_doubts.hpp adds what is uncertain about its runs.
//   5. aggregate.hpp adds the runs up into a message.
#pragma once

#include <string_view>

#include "tool/read/bridge/bridge.hpp"

namespace profwire::tool::logs {

// Reads all runs, or only the table that `dump` numbers. Returns false if the text holds none of
// the three forms.
bool read_micro_tables(std::string_view text, DumpNumber dump, ConsoleLog& log);

}  // namespace profwire::tool::logs
