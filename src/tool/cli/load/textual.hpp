// Reading the text and JSON forms.
#pragma once

#include <string_view>

#include "tool/cli/load/attempt.hpp"

namespace profwire::tool {

// `text` is the file in plain UTF-8, and `form` is text or json.
Attempt load_textual(std::string_view text, Form form, const Options& options, Input& input);

}  // namespace profwire::tool
