// Reading the binary form.
#pragma once

#include "tool/cli/load/attempt.hpp"

namespace profwire::tool {

// Reads input.bytes. A type that the options give is used even when it fits badly: the attempt is
// then ok, but not recognised.
Attempt load_binary(const Options& options, Input& input);

}  // namespace profwire::tool
