// Reading a console log.
#pragma once

#include <cstddef>
#include <string>

#include "tool/cli/load/shared.hpp"
#include "tool/logs/console_log.hpp"

namespace profwire::tool {

// Unless the attempt is recognised, the Input is left as it was.
LoadResult load_log(LoadContext& context);

// Moves a profile that has been found in a log into the source's Input.
LoadResult load_parsed_log(logs::ConsoleLog& log, LoadContext& context);

// With the dump's number in front, unless it is there already.
std::string error_of_dump(std::size_t number, const std::string& error);

}  // namespace profwire::tool
