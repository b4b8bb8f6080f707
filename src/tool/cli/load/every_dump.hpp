// Loads all the dumps of a log, for --dump all.
#pragma once

#include <optional>

#include "tool/cli/load/shared.hpp"

namespace profwire::tool {

// Returns nullopt, and leaves the Input as it was, if the text has no dumps or reports.
std::optional<LoadResult> load_every_dump(LoadContext& context);

}  // namespace profwire::tool
