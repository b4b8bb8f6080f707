// From the tables of one form to the runs among them.
#pragma once

#include <vector>

#include "tool/common/doubts.hpp"
#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// The events that are no ops of a run.
struct Asides {
  Events set_up;
  Events decompression;
};

// Moves them out of the tables. A table that had nothing else is no run.
Asides take_asides(std::vector<Table>& tables, Doubts& doubts);

// Without ClearEvents() each table begins with all of the one before: keeps only what is new.
void drop_reprinted_events(std::vector<Table>& tables, Doubts& doubts);

// Gives a fault to each table that the others show to have lost events, or that has another unit.
void find_short_runs(std::vector<Table>& tables);

// Pre, for these two: there are runs, and all are usable.

// Says so if the runs differ in their ops, or if an event may be around the others.
void doubt_odd_runs(const std::vector<Table>& runs, Doubts& doubts);
// Says so if one table may be several runs.
void doubt_joined_runs(const std::vector<Table>& runs, Doubts& doubts);

}  // namespace profwire::tool::logs
