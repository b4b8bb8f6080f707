// Loads the dumps of a console log, with whichever reader knows its form, or of a binary.
#pragma once

#include "tool/read/console/reading.hpp"
#include "tool/read/input.hpp"

namespace profwire::tool {

// Unless the result is `recognised`, the Input is left as it was.
LoadResult load_log(LoadContext& context);

// If the input's messages have a dump among them, reads them as the dumps of a log. A report takes
// their mean, unless --dump says otherwise, and `convert` keeps them as messages. `result` is that
// of loading the messages.
void load_binary_dumps(InputOptions options, Input& input, LoadResult& result);

// Chooses which dumps or reports are shown: each model's last, or with --dump all each that no
// later one includes. It moves all their profiles into the input, where the gates find them, and
// what was said about them into the result. Pre: there is a reading, and each is finished.
void choose_dumps(Readings readings, const InputOptions& options, Input& input, LoadResult& result);

// Puts the dump's `name` before the reading's error, unless that starts with it already.
std::string error_of_dump(const std::string& name, const Reading& reading);

}  // namespace profwire::tool
