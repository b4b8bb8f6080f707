// --dump all.
#pragma once

#include <optional>

#include "tool/cli/load/shared.hpp"

namespace profwire::tool {

// Nothing, with the Input left as it was, if the text has no dumps or reports.
std::optional<LoadResult> load_every_dump(LoadContext& context);

}  // namespace profwire::tool
