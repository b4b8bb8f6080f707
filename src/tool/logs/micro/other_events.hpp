// The events that a profiler prints beside the ops of a run.
#pragma once

#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

struct OtherEvents {
  Events set_up;
  Events decompression;
};

// Moves them out of the tables, and drops a program's totals of its runs. A table that had nothing
// else is no run.
OtherEvents take_other_events(std::vector<Table>& tables, Doubts& doubts);

}  // namespace profwire::tool::logs
