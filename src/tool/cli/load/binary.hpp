// Reading the binary form.
#pragma once

#include "tool/cli/load/attempt.hpp"

namespace profwire::tool {

// A type that the options give is used even when it fits badly: the attempt is then ok, but not
// recognised.
Attempt load_binary(Source& source);

}  // namespace profwire::tool
