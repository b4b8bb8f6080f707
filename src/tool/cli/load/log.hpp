// Reading a console log.
#pragma once

#include "tool/cli/load/attempt.hpp"

namespace profwire::tool {

// Unless the attempt is recognised, the Input is left as it was.
Attempt load_log(Source& source);

}  // namespace profwire::tool
