// Makes the message that `convert` writes for a log, or for a dump whose ticks get a rate.
#pragma once

#include <string>

#include "tool/io/diagnostics.hpp"
#include "tool/read/input.hpp"

namespace profwire::tool {

// Puts the message of the dump that is shown into input.messages. Returns an error, or an empty
// string.
std::string make_message_of_log(Input& input, Diagnostics& diagnostics);

// With --tick-hz, replaces each of input.messages that is a dump with no rate by one in
// microseconds. Returns an error, or an empty string.
std::string convert_ticks_of_dumps(Input& input);

}  // namespace profwire::tool
