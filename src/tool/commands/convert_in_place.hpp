// `convert` replaces its own input only if nothing of it is lost.
#pragma once

#include <string>

#include "tool/common/options.hpp"
#include "tool/read/input.hpp"

namespace profwire::tool {

// Returns what the file holds beside the messages that were read from it, or an empty string.
std::string loss_in_reading(const Input& input, const InputOptions& options);

}  // namespace profwire::tool
