// Reading the text and JSON forms.
#pragma once

#include "tool/cli/load/attempt.hpp"

namespace profwire::tool {

Attempt load_text(Source& source);
Attempt load_json(Source& source);

}  // namespace profwire::tool
