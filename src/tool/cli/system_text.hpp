// The tool's arguments and file names, between its own form and the system's. On Windows those are
// UTF-8 and UTF-16; elsewhere both are the same bytes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <profwire/hosted/detail/path_buffer.hpp>

namespace profwire::tool {

// Those after the program's name. Nothing if one of them cannot be had as it was given.
std::optional<std::vector<std::string>> arguments_of(int argc, char** argv);

// If it fails, errno says why.
bool to_system_path(const std::string& name, detail::PathBuffer& path);

}  // namespace profwire::tool
