// From events to the message that profwire's recorder would have made of them.
#pragma once

#include <vector>

#include "tool/logs/console_log.hpp"
#include "tool/logs/micro/non_op_events.hpp"

namespace profwire::tool::logs {

// Fills the log's profile, and counts its runs and dropped events. An op is a tag at a position of
// the run, or for tables of tags, which have no positions, a tag.
void aggregate_runs(const std::vector<MicroTable>& runs, bool is_per_event,
                    const NonOpEvents& non_op_events, ConsoleLog& log);

}  // namespace profwire::tool::logs
