// Doubts about runs that are each usable, but may not mean what their sum says.
#pragma once

#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// Pre, for all: there are runs, and all are usable.

// Runs that differ in their ops.
void doubt_unlike_runs(const std::vector<MicroTable>& runs, bool is_per_event, Doubts& doubts);
// An event that may include the others, in a form with positions and in a table of tags.
void doubt_enclosing_events(const std::vector<MicroTable>& runs, Doubts& doubts);
void doubt_enclosing_tags(const std::vector<MicroTable>& runs, Doubts& doubts);
// One table that may be several runs.
void doubt_joined_runs(const std::vector<MicroTable>& runs, Doubts& doubts);

}  // namespace profwire::tool::logs
