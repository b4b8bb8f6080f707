// Reading the binary form.
#pragma once

#include "tool/cli/load/shared.hpp"

namespace profwire::tool {

// A type that the options give is used even when it fits badly: the attempt is then ok, but not
// recognised.
LoadResult load_binary(LoadContext& context);

}  // namespace profwire::tool
