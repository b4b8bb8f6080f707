// Writes what a log tells and TFLite's message has no field for, as a recorder does. See
// docs/console-frames.md.
#pragma once

#include <string>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Returns encoded fields, to be merged into the message. The profile has the unit in which
// it was read.
std::string encoded_facts_of(const Profile& profile, const Doubts& doubts);

}  // namespace profwire::tool
