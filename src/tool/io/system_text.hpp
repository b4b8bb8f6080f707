// The arguments in the tool's encoding. On Windows the tool uses UTF-8 and the system UTF-16, and
// std::filesystem::u8path turns a file's name back. Elsewhere the bytes are passed as they are.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace profwire::tool {

// Returns the arguments after the program's name, or nullopt if one cannot be converted.
std::optional<std::vector<std::string>> arguments_of(int argc, char** argv);

}  // namespace profwire::tool
