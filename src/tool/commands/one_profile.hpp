// The step that top, diff and export share: from loaded files to the one profile that is reported.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tool/commands/commands.hpp"

namespace profwire::tool {

// Returns the profile of the inputs from `first` up to `end`, or their mean if they hold several.
// It points into them. If the result is empty, an error has been printed.
std::optional<Profile> one_profile_of(Input* first, Input* end, const CommandContext& context);

// Gives the profile the unit that was asked for. Returns why it cannot be shown with these options,
// or an empty string.
std::string prepare_for_report(const Options& options, Profile& profile);

// Returns the error for a benchmark of a whole model where `wanted_for` needs ops.
std::string lacks_ops_text(const Profile& profile, std::string_view wanted_for);

}  // namespace profwire::tool
