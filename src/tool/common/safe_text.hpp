// Makes text from an input file or the command line safe to print on a terminal.
#pragma once

#include <string>
#include <string_view>

namespace profwire::tool {

// Returns valid UTF-8 on one line. Control characters, characters that reorder or break a line, and
// bytes that are not UTF-8 are escaped, as \n, \x1b or \u202e. Applying it again changes nothing.
std::string safe_text(std::string_view text);

}  // namespace profwire::tool
