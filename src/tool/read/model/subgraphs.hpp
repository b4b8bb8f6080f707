// Tells the subgraphs of a TFLite profile that an op called from those that were invoked as
// signatures of their own. A profile does not record who called whom.
#pragma once

#include <string>
#include <string_view>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

// True for TFLite's control flow, for StableHLO's ops that have a body, and for TensorFlow's
// ("Flex") ops, which may run a function.
bool can_call_subgraph(std::string_view type);

// Gives each subgraph its role and its layers, and restates another signature's rows for one of its
// own runs. Returns why the profile fits none of the models, or why it needs one, or an empty
// string. Pre: the run is the subgraph that was invoked first. Each other one has Role::subgraph,
// its subgraph_index and own_runs, and rows for one run of the profile.
std::string settle_subgraphs(const Models& models, Profile& profile);

}  // namespace profwire::tool
