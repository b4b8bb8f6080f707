// Where the runs start among the lines of Log(), which marks neither a run's start nor its end.
#pragma once

#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// From blocks of lines to one table a run. Pre: no block is empty, unless all are marked.
std::vector<MicroTable> split_into_runs(std::vector<MicroTable> blocks, Doubts& doubts);

}  // namespace profwire::tool::logs
