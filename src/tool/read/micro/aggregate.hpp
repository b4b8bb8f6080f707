// Adds up the events of all runs into the message that profwire's own recorder would have written.
#pragma once

#include <vector>

#include "tool/read/bridge/bridge.hpp"
#include "tool/read/micro/non_op_events.hpp"

namespace profwire::tool::logs {

// Fills in the log's profile, and its facts about the runs and the dropped events. In a per-event
// form, events are the same op if they have the same tag and the same position in their runs. In
// the per-tag form, the tag alone decides.
void aggregate_runs(const std::vector<MicroTable>& runs, bool is_per_event,
                    const NonOpEvents& non_op_events, ConsoleLog& log);

}  // namespace profwire::tool::logs
