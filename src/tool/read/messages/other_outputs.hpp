// Recognises files that people mistake for profiles, such as a Chrome trace or a printed report.
#pragma once

#include <string>
#include <string_view>

#include <profwire/wire/bytes.hpp>

namespace profwire::tool {

// For a file that is no message: returns what it is and how to get a profile instead, or an empty
// string.
std::string identify_other_output(Bytes bytes, std::string_view text);

}  // namespace profwire::tool
