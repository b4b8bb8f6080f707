// Reads a dump in version 1 of the console frames, whose facts are in a header line and in fields
// of their own. See docs/console-frames.md.
#pragma once

#include <string>
#include <string_view>

#include <profwire/schemas/tflite_profiling.hpp>

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

// `header` is the body of the first frame, such as `runs=2 dropped=0 hz=480000000 ticks=1`. Returns
// an error, or an empty string.
// Pre: `message` was decoded from `payload`, which the reading's profile owns. It is of no further
// use.
std::string read_version_1(std::string_view header, std::string_view payload,
                           tflite_profiling::BenchmarkProfilingData& message, const Models& models,
                           Reading& reading);

}  // namespace profwire::tool
