// Loads the dumps of a console log, with whichever reader knows its form, or of a binary.
#pragma once

#include "tool/read/console/reading.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

// Unless the result is `recognised`, the Input is left as it was.
LoadResult load_log(LoadContext& context);

// If the input's messages have a dump among them, reads them as the dumps of a log. A report takes
// their mean, unless --dump says otherwise, and `convert` keeps them as messages. `result` is that
// of loading the messages.
void load_binary_dumps(InputOptions options, Input& input, LoadResult& result);

// The last step in reading any form: it refuses a device's profile that is empty or all zeros, and
// applies --tick-hz.
void finish_reading(const InputOptions& options, Reading& reading);

}  // namespace profwire::tool
