// Reading a console log.
#pragma once

#include <cstddef>
#include <string>

#include "tool/cli/load/attempt.hpp"
#include "tool/logs/console_log.hpp"

namespace profwire::tool {

// Unless the attempt is recognised, the Input is left as it was.
Attempt load_log(Source& source);

// Moves a profile that has been found in a log into the source's Input.
Attempt keep_log(logs::ConsoleLog& log, Source& source);

// With the dump's number in front, unless it is there already.
std::string error_of_dump(std::size_t number, const std::string& error);

}  // namespace profwire::tool
