// Separates a run's ops from the other events that a profiler prints:
//
//   InitializeKeywordRunner took 26655 ticks (1 ms).      set-up
//   CONV_2D took 900 ticks (0 ms).
//   DecompressToBufferWidth4_16 took 30 ticks (0 ms).     ran inside an op
//   SOFTMAX took 100 ticks (0 ms).
//   Inference took 1030 ticks (0 ms).                     the program's total of the run
#pragma once

#include <vector>

#include "tool/read/bridge/bridge.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

struct NonOpEvents {
  Events set_up;
  Events decompression;
};

// Moves set-up and decompression out of the tables, and drops the program's totals. A table that
// this leaves empty gets `is_run` set to false.
NonOpEvents take_non_op_events(std::vector<MicroTable>& tables, Doubts& doubts);

}  // namespace profwire::tool::logs
