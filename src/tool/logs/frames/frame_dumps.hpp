// Reads the dumps of console frames in a complete log, and chooses among them. live_console.hpp
// reads them from a console that is still open.
#pragma once

#include <string_view>

#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

// Reads the dump with this number, or else the last whole one. Returns false if no frame is intact.
bool read_console_frames(std::string_view text, DumpNumber dump, ConsoleLog& log);
bool read_every_frame_dump(std::string_view text, const TakeDump& take);

// Sets the error for a log whose frames are all damaged. Returns false if it has no damaged frame.
bool read_damaged_frames(std::string_view text, DumpNumber dump, ConsoleLog& log);

}  // namespace profwire::tool::logs
