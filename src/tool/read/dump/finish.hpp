// The last step in reading a log or a dump, whichever form it came in.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Calls finish_profile(), and applies the rate of --tick-hz. Returns an error for a device's
// profile that is empty or all zeros, and otherwise an empty string.
std::string finish_logged_profile(std::optional<std::uint32_t> tick_hz, Profile& profile);

}  // namespace profwire::tool
