// top --follow.
#pragma once

#include "tool/cli/commands.hpp"

namespace profwire::tool {

// Reports each dump of the one file as it becomes whole, until the input or the output ends.
ExitStatus run_follow(const CommandContext& context);

}  // namespace profwire::tool
