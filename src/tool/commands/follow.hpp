// `profwire top --follow`, which reports on a console while the device is still running.
#pragma once

#include "tool/commands/commands.hpp"

namespace profwire::tool {

// Reports each dump as soon as all of it has arrived, until the input ends or the output is closed.
ExitStatus run_follow(const CommandContext& context);

}  // namespace profwire::tool
