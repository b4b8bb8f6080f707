// `profwire diff`, which compares two profiles.
#pragma once

#include "tool/commands/commands.hpp"

namespace profwire::tool {

// A gate that fails does not keep the report from being written.
ExitStatus run_diff(const CommandContext& context);

}  // namespace profwire::tool
