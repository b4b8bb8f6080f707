// The dumps of a whole log, and the choice among them.
#pragma once

#include <string_view>

#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

// The dump with this number, or else the last whole one. False if no frame is intact.
bool read_console_frames(std::string_view text, DumpNumber dump, ConsoleLog& log);
bool read_every_frame_dump(std::string_view text, const TakeDump& take);

// Gives the error for a log whose frames are all damaged. False if none is.
bool read_damaged_frames(std::string_view text, DumpNumber dump, ConsoleLog& log);

}  // namespace profwire::tool::logs
