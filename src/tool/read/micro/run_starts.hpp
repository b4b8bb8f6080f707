// Splits the lines of Log() into runs. Log() marks neither the start nor the end of a run, so the
// blocks of adjacent lines (took_blocks.hpp) are only a first guess: a block may hold many runs,
// and other output may interrupt a run.
#pragma once

#include <vector>

#include "tool/read/bridge/bridge.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

// Returns one table for each run. Blocks that have a benchmark's totals, or are all alike, are the
// runs already. Otherwise the runs are found by how the events repeat, and a doubt says so.
// Pre: no block is empty, unless some block has a benchmark's total.
std::vector<MicroTable> split_into_runs(std::vector<MicroTable> blocks, Doubts& doubts);

}  // namespace profwire::tool::logs
