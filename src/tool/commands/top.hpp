// `profwire top`, which lists the costliest ops.
#pragma once

#include <string>
#include <vector>

#include "tool/commands/commands.hpp"
#include "tool/profile/top_gates.hpp"
#include "tool/write/top.hpp"

namespace profwire::tool {

// When a gate fails, the report is still written in full, and the result is
// ExitStatus::over_threshold.
ExitStatus run_top(const CommandContext& context);

// The same for profiles that are at hand, and have been judged. If the gates could not judge
// something, and nothing is over a limit, there is no report. `series` is null unless --follow is
// given.
ExitStatus report_top(const std::string& file, std::vector<Profile>& profiles,
                      const TopGates& gates, const CommandContext& context, FollowState* series);

}  // namespace profwire::tool
