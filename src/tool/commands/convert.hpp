// `profwire convert`, which writes the same messages in another form, and warns of what is lost.
#pragma once

#include "tool/commands/commands.hpp"

namespace profwire::tool {

ExitStatus run_convert(const CommandContext& context);

}  // namespace profwire::tool
