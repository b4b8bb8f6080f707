// Loads a file: reads it, works out its form and its message type, and decodes it.
#pragma once

#include <string>

#include "tool/cli/load/shared.hpp"
#include "tool/common/diagnostics.hpp"
#include "tool/common/host.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

// Returns the name by which errors and warnings refer to the file.
std::string input_name(const std::string& path);

// Prints the result's doubts, warnings and notes.
void print_diagnostics(const LoadResult& result, std::string_view file, Diagnostics& diagnostics);

// Loads the file at `path` into `input`, guessing the form and the type unless the options give
// them. Returns an error message without the file's name, or an empty string. Warnings go to
// `diagnostics`.
// Pre: `input` is new. Post: input.name is set, even after an error.
std::string load_input(const std::string& path, const Options& asked, Host& host,
                       Diagnostics& diagnostics, Input& input);

}  // namespace profwire::tool
