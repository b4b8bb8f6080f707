// Finds the runs of Log() by the ops' times as well as their tags. It is for logs that have lost
// lines, and whose tags alone do not show the runs: there are too few runs, or too few kinds of op.
#pragma once

#include "tool/read/micro/repeats.hpp"
#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

// Finds the whole runs if the events are three or more near copies of their first run or of their
// last, and otherwise returns no starts. Two copies are too few, as many a model has two layers
// that are alike.
//
//   FC 53, FC 95, FC 28,  FC 52, FC 27,  FC 53, FC 95, FC 28      has the starts 0 and 5
WholeRuns find_runs_by_times(const Events& events);

}  // namespace profwire::tool::logs
