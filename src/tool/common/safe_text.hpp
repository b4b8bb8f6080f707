// Users' text, made harmless to a terminal.
#pragma once

#include <string>
#include <string_view>

namespace profwire::tool {

// Valid UTF-8 on one line. Control characters, characters that reorder or break a line, and bytes
// that are not UTF-8 are spelled out, as \n, \x1b or \u202e. Applying it twice changes nothing
// more.
std::string safe_text(std::string_view text);

}  // namespace profwire::tool
