// Finds damage that a table does not show by itself, by comparing it with the log's other tables.
#pragma once

#include <vector>

#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

// Gives a fault to each table that lacks ops which most runs have. A table with indices can only
// have lost its last rows, since any other gap was already found by its index.
//
//   CONV_2D ADD SOFTMAX
//   CONV_2D ADD SOFTMAX
//   CONV_2D ADD             is cut short
//   CONV_2D SOFTMAX         has lost a line; only checked if there are no indices
void find_short_runs(std::vector<MicroTable>& tables, bool has_indices);

// Gives a fault to each table whose total cannot be right beside the others: it is zero, it is huge
// because the counter wrapped, or it is in another unit.
void find_impossible_times(std::vector<MicroTable>& tables);

// A log with no final line end may stop inside its last number. If the last table is already
// suspect, this gives it a fault when the run before confirms the cut:
//
//   3,SOFTMAX,3000      in the run before
//   3,SOFTMAX,30        at the end of the log
void check_last_number(std::vector<MicroTable>& tables);

// A per-tag table right after a run sums the same events. A run that adds up to less has lost a
// line, and gets its `damage` set:
//
//   CONV_2D took 1000 ticks (0 ms).
//   "Unique Tag","Total ticks across all events with that tag."
//   CONV_2D, 1000
//   ADD, 20             its took line is missing
void check_against_tag_tables(std::vector<MicroTable>& runs,
                              const std::vector<MicroTable>& tag_tables);

}  // namespace profwire::tool::logs
