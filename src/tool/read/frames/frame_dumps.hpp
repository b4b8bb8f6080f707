// Reads the dumps of console frames in a complete log.
#pragma once

#include <string_view>

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

// It returns nothing if no frame is intact.
Readings read_console_frames(std::string_view text, const LogRequest& request);

// Returns the error for a log whose frames are all damaged.
Readings read_damaged_frames(std::string_view text, const LogRequest& request);

}  // namespace profwire::tool
