// Corrects the tables of a program that does not call ClearEvents() between runs, so that each
// table holds only its own run. Both functions add a doubt if they change anything.
#pragma once

#include <vector>

#include "tool/read/bridge/bridge.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

// For the per-event forms, where each table begins with all events of the one before:
//
//   first table     second table
//   0,CONV_2D,900   0,CONV_2D,900       dropped
//   1,ADD,100       1,ADD,100           dropped
//                   2,CONV_2D,910
//                   3,ADD,101
void drop_reprinted_events(std::vector<MicroTable>& tables, Doubts& doubts);
// For per-tag tables, whose sums grow by one run each: `CONV_2D, 900`, then `CONV_2D, 1800`, then
// `CONV_2D, 2700`. It takes three tables to show that; two are left as they are, with a doubt.
void subtract_earlier_sums(std::vector<MicroTable>& tables, Doubts& doubts);

}  // namespace profwire::tool::logs
