// Holds the events of a recorder against the models that were given. The recorder numbers its rows
// by their position in a run or a stage, and not by the model's nodes.
#pragma once

#include <string>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

// Gives the rows their layers. Returns why the events are not those of the models, or an empty
// string, as it does if there is no model.
std::string fit_events(const Models& models, Profile& profile);

// Whether the rows are named as a device names them, by type and position, as in "ADD:3".
bool is_from_a_device(const Profile& profile);

// For a profile that was read with no model. Returns why the numbers in its names may not be those
// of a model's nodes, or an empty string.
std::string why_numbers_may_not_be_nodes(const Profile& profile);

}  // namespace profwire::tool
