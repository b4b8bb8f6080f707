// Chooses which of a log's dumps or reports are shown: each model's last, or with --dump all each
// that no later one includes. The others stay in the Input for the gates.
#pragma once

#include "tool/read/console/reading.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

// Moves the profiles into the input, and what was said about them into the result.
// Pre: there is a reading, and finish_reading() has been applied to each.
LoadResult choose_dumps(Readings readings, const InputOptions& options, Input& input);

// Puts "dump N: " before the reading's error, unless it starts with that dump's name already.
std::string error_of_dump(const Reading& reading);

}  // namespace profwire::tool
