// Builds the pages that --help prints. They fit in 80 columns.
#pragma once

#include <string>

#include "tool/commands/commands.hpp"

namespace profwire::tool {

std::string general_help();
std::string command_help(const CommandSpec& command);

}  // namespace profwire::tool
