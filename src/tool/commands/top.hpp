// `profwire top`, which lists the costliest ops.
#pragma once

#include <string>
#include <vector>

#include "tool/commands/commands.hpp"
#include "tool/profile/gates.hpp"
#include "tool/write/reports.hpp"

namespace profwire::tool {

// Reports on profiles that have been judged. If the gates could not judge something, and nothing is
// over a limit, there is no report. `series` is null unless --follow is given.
ExitStatus report_top(const std::string& file, std::vector<Profile>& profiles,
                      const TopGates& gates, const CommandContext& context, FollowState* series);

// For --follow: reports each dump as soon as all of it has arrived, until the input ends or the
// output is closed.
ExitStatus run_follow(const CommandContext& context);

}  // namespace profwire::tool
