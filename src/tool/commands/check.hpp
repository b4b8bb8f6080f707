// `profwire check`, which prints one line for each file: what it holds, or what is wrong with it.
#pragma once

#include "tool/commands/commands.hpp"

namespace profwire::tool {

// Holds one file in memory at a time, and goes on after a bad one.
ExitStatus run_check(const CommandContext& context);

}  // namespace profwire::tool
