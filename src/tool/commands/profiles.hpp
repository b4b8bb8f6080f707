// The step that top, diff and export share: from loaded files to one profile for each model.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tool/commands/commands.hpp"
#include "tool/profile/gates.hpp"

namespace profwire::tool {

// Returns a profile for each model in the inputs from `first` up to `end`: the one that they hold,
// or the mean of several. The model that came last is the last. The profiles point into the inputs.
// If there is none, an error has been printed. `gates`, unless it is null, judges every file, dump
// and message by itself.
std::vector<Profile> profiles_of(Input* first, Input* end, const CommandContext& context,
                                 TopGates* gates = nullptr);

// For a format that holds one model. Warns of the other one, and notes it in the shown profile.
void leave_out_model(const Profile& other, Profile& shown, Diagnostics& diagnostics);

// Gives the profile the unit that was asked for. Returns why it cannot be shown with these options,
// or an empty string.
std::string prepare_for_report(const Options& options, Profile& profile);

// Returns the error for a benchmark of a whole model where `wanted_for` needs ops.
std::string lacks_ops_text(const Profile& profile, std::string_view wanted_for);

}  // namespace profwire::tool
