// Reads what TFLite Micro's profiler prints.
#pragma once

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

Readings read_micro_profiler(std::string_view text, const LogRequest& request);

}  // namespace profwire::tool
