// Reads what TFLite Micro's profiler prints.
#pragma once

#include "tool/read/console/reading.hpp"

namespace profwire::tool::micro {

Readings read_profiler(std::string_view text, const LogRequest& request);

}  // namespace profwire::tool::micro
