// Reading what TFLite Micro's own profiler prints.
#pragma once

#include <string_view>

#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

// All the runs, or the table with this number. False if the text holds none of its three forms.
bool read_micro_profiler(std::string_view text, DumpNumber dump, ConsoleLog& log);

}  // namespace profwire::tool::logs
