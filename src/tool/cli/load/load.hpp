// From a file's name to its messages.
#pragma once

#include <string>

#include "tool/cli/load/shared.hpp"
#include "tool/common/diagnostics.hpp"
#include "tool/common/host.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

// For messages.
std::string input_name(const std::string& path);

// Prints its doubts, warnings and notes.
void print_diagnostics(const LoadResult& result, std::string_view file, Diagnostics& diagnostics);

// Works out the form and the type where the options leave them open. Returns what is wrong, without
// the file's name, or nothing. Warnings go to `diagnostics`.
// Pre: `input` is new. Post: input.name is set.
std::string load_input(const std::string& path, const Options& asked, Host& host,
                       Diagnostics& diagnostics, Input& input);

}  // namespace profwire::tool
