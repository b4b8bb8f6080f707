// Reading the text and JSON forms.
#pragma once

#include "tool/cli/load/shared.hpp"

namespace profwire::tool {

LoadResult load_text(LoadContext& context);
LoadResult load_json(LoadContext& context);

}  // namespace profwire::tool
