// `profwire top`, which lists the costliest ops.
#pragma once

#include <string>
#include <vector>

#include "tool/commands/commands.hpp"
#include "tool/profile/top_gates.hpp"
#include "tool/write/reports.hpp"

namespace profwire::tool {

// Reports on profiles that have been judged. If the gates could not judge something, and nothing is
// over a limit, there is no report. `series` is null unless --follow is given.
ExitStatus report_top(const std::string& file, std::vector<Profile>& profiles,
                      const TopGates& gates, const CommandContext& context, FollowState* series);

}  // namespace profwire::tool
