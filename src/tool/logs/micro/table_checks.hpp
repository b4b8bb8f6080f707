// What the tables of one form show about each other.
#pragma once

#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// Without ClearEvents() each table begins with all of the one before, or in a table of tags,
// includes its sums. These keep only what is new.
void drop_reprinted_events(std::vector<MicroTable>& tables, Doubts& doubts);
void subtract_earlier_sums(std::vector<MicroTable>& tables, Doubts& doubts);

// Gives a fault to each table that the others show to have lost events. One with indices can lose
// only its last ones unseen.
void find_short_runs(std::vector<MicroTable>& tables, bool has_indices);

// Gives a fault to each table whose times cannot be right beside the others'.
void find_impossible_times(std::vector<MicroTable>& tables);

}  // namespace profwire::tool::logs
