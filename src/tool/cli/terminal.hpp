// What the system tells of the standard streams.
#pragma once

#include <cstdio>

#include "tool/common/host.hpp"

namespace profwire::tool {

// COLUMNS overrides the width, and NO_COLOR or TERM=dumb turns colour off.
Display display_of(std::FILE* stream);

// Keeps Windows from converting line ends in standard input and output.
void use_binary_streams();

}  // namespace profwire::tool
