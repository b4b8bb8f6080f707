// Loads a file in the binary wire format, and chooses its message type unless --type gives it.
#pragma once

#include "tool/read/load_result.hpp"

namespace profwire::tool {

// The type of --type is used even if it fits badly. The result is then ok(), but not `recognised`.
LoadResult load_binary(LoadContext& context);

}  // namespace profwire::tool
