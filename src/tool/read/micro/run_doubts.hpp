// Adds doubts about runs that are each usable, but whose mean or sum may mislead. Every function
// here requires at least one run, and that all runs are usable.
#pragma once

#include <vector>

#include "tool/read/bridge/bridge.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

// For runs that differ in their ops. The figures count as broken if the runs seem to be of two
// models, or one seems to be cut off.
void doubt_unlike_runs(const std::vector<MicroTable>& runs, bool is_per_event, Doubts& doubts);
// For a user event at either end of each run that may include the ops, which would then count
// twice:
//
//   0,net,1000
//   1,CONV_2D,900
//   2,SOFTMAX,90
void doubt_enclosing_events(const std::vector<MicroTable>& runs, Doubts& doubts);
// The same for per-tag tables. They also lose the order that shows which ops ran in a caller, so
// the rows `WHILE, 100` and `ADD, 90` add up to 190 ticks for a run of 100.
void doubt_enclosing_tags(const std::vector<MicroTable>& runs, Doubts& doubts);
// For a table whose tags repeat, as in CONV_2D ADD SOFTMAX CONV_2D ADD SOFTMAX. The program may
// have run the model several times before it printed.
void doubt_joined_runs(const std::vector<MicroTable>& runs, Doubts& doubts);

}  // namespace profwire::tool::logs
