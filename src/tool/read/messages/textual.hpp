// Loads a file in the text format or in JSON, and chooses its message type unless --type gives it.
#pragma once

#include "tool/read/load_result.hpp"

namespace profwire::tool {

LoadResult load_text(LoadContext& context);
LoadResult load_json(LoadContext& context);

}  // namespace profwire::tool
