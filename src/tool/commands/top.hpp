// `profwire top`, which lists the costliest ops.
#pragma once

#include "tool/commands/commands.hpp"
#include "tool/write/top.hpp"

namespace profwire::tool {

// When a gate fails, the report is still written in full, and the result is
// ExitStatus::over_threshold.
ExitStatus run_top(const CommandContext& context);

// The same for one profile that is at hand. `series` is null unless --follow is given.
ExitStatus report_top(const NamedProfile& named, const CommandContext& context,
                      FollowState* series);

}  // namespace profwire::tool
