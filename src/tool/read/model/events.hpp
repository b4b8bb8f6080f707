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

}  // namespace profwire::tool
