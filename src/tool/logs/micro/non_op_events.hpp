// The events that a profiler prints beside the ops of a run.
#pragma once

#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

struct NonOpEvents {
  Events set_up;
  Events decompression;
};

// Moves them out of the tables, and drops a program's totals of its runs. A table that had nothing
// else is no run.
NonOpEvents take_non_op_events(std::vector<MicroTable>& tables, Doubts& doubts);

}  // namespace profwire::tool::logs
