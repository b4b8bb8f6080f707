// From a file's name to its messages.
#pragma once

#include <string>

#include "tool/common/diagnostics.hpp"
#include "tool/common/host.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

// Works out the form and the type where the options leave them open. Returns what is wrong, without
// the file's name, or nothing. Warnings go to `diagnostics`.
// Pre: `input` is new. Post: input.name is set.
std::string load_input(const std::string& path, const Options& options, Host& host,
                       Diagnostics& diagnostics, Input& input);

}  // namespace profwire::tool
