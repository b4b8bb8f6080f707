// What the producers and their neighbours write besides profiles, which people mistake for them.
#pragma once

#include <string>
#include <string_view>

#include <profwire/wire/bytes.hpp>

namespace profwire::tool {

// For a file that no form reads: its name and the way to a profile, or nothing.
std::string identify_other_output(Bytes bytes, std::string_view text);

}  // namespace profwire::tool
