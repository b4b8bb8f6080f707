// --dump all.
#pragma once

#include <optional>

#include "tool/cli/load/attempt.hpp"

namespace profwire::tool {

// Nothing, with the Input left as it was, if the text has no dumps or reports.
std::optional<Attempt> load_every_dump(Source& source);

}  // namespace profwire::tool
