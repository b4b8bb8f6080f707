// Loads a file: reads it, works out its form and its message type, and decodes it.
#pragma once

#include <string>
#include <vector>

#include "tool/common/options.hpp"
#include "tool/io/diagnostics.hpp"
#include "tool/io/host.hpp"
#include "tool/read/input.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

// Returns the name by which errors and warnings refer to the file.
std::string input_name(const std::string& path);

// Returns an error that names the model, or an empty string.
std::string load_models(const std::vector<std::string>& paths, Host& host, Models& models);

// Loads the file at `path` into `input`, with its models. Returns an error message without the
// file's name, or an empty string. Warnings go to `diagnostics`. Pre: `input` is new. Post:
// input.name is set, even after an error.
std::string load_input(const std::string& path, const InputOptions& asked, Host& host,
                       Diagnostics& diagnostics, Input& input);

}  // namespace profwire::tool
