// Tells, without a model, whether the numbers in rows' names are a device's positions or nodes.
#pragma once

#include <string>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Whether the rows are named as a device names them, by type and position, as in "ADD:3".
bool is_from_a_device(const Profile& profile);
bool is_numbered_by_position(const Profile& profile);

// For a profile that was read with no model. Returns why the numbers in its names may not be those
// of a model's nodes, or an empty string. Nothing shows that two models ran one after the other.
std::string why_numbers_may_not_be_nodes(const Profile& profile);

}  // namespace profwire::tool
