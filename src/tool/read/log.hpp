// Loads a console log, with whichever reader knows its form.
#pragma once

#include "tool/read/console/reading.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

// Unless the result is `recognised`, the Input is left as it was.
LoadResult load_log(LoadContext& context);

// The last step in reading any form: it refuses a device's profile that is empty or all zeros, and
// applies --tick-hz.
void finish_reading(const InputOptions& options, Reading& reading);

}  // namespace profwire::tool
