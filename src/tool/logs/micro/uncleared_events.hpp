// x
#pragma once

#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// Without ClearEvents() each table begins with all of the one before, or in a table of tags,
// includes its sums. These keep only what is new.
void drop_reprinted_events(std::vector<MicroTable>& tables, Doubts& doubts);
void subtract_earlier_sums(std::vector<MicroTable>& tables, Doubts& doubts);

}  // namespace profwire::tool::logs
