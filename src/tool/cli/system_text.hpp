// Converts arguments and file names between the tool's encoding and the system's. On Windows the
// tool uses UTF-8 and the system UTF-16. Elsewhere the bytes are passed as they are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <profwire/hosted/detail/path_buffer.hpp>

namespace profwire::tool {

// Returns the arguments after the program's name, or nullopt if one cannot be converted.
std::optional<std::vector<std::string>> arguments_of(int argc, char** argv);

// If it fails, errno says why.
bool to_system_path(const std::string& name, detail::PathBuffer& path);

}  // namespace profwire::tool
