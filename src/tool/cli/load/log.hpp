// Loads a console log. The parsing itself is in tool/logs.
#pragma once

#include <cstddef>
#include <string>

#include "tool/cli/load/shared.hpp"
#include "tool/logs/console_log.hpp"

namespace profwire::tool {

// Unless the result is `recognised`, the Input is left as it was.
LoadResult load_log(LoadContext& context);

// Moves the profile that was found in a log into the context's Input.
LoadResult load_parsed_log(logs::ConsoleLog& log, LoadContext& context);

// Puts "dump N: " before the error, unless it starts with that dump's name already.
std::string error_of_dump(std::size_t number, const std::string& error);

}  // namespace profwire::tool
