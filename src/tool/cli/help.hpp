// What --help prints, in 80 columns.
#pragma once

#include <string>

#include "tool/cli/commands.hpp"

namespace profwire::tool {

std::string general_help();
std::string command_help(const CommandSpec& command);

}  // namespace profwire::tool
