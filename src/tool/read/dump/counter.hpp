// The recorder cannot see a whole period of its counter that passes between two of its calls, so an
// op that grows past the period seems to get faster. This finds the dumps that are at risk.
#pragma once

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Adds a doubt or a warning if a stretch between two readings of the counter is too long.
// Pre: profile.recorder is set.
void check_counter(Profile& profile);

}  // namespace profwire::tool
