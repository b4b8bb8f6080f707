// What the tables of one form show about each other.
#pragma once

#include <vector>

#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// Gives a fault to each table that the others show to have lost events. One with indices can lose
// only its last ones unseen.
void find_short_runs(std::vector<MicroTable>& tables, bool has_indices);

// Gives a fault to each table whose times cannot be right beside the others'.
void find_impossible_times(std::vector<MicroTable>& tables);

void check_last_number(std::vector<MicroTable>& tables);

void check_against_tag_tables(std::vector<MicroTable>& runs,
                              const std::vector<MicroTable>& tag_tables);

}  // namespace profwire::tool::logs
