// Reads what TFLite's and LiteRT's benchmark_model print.
#pragma once

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

Readings read_benchmark_model(std::string_view text, const LogRequest& request);

}  // namespace profwire::tool
