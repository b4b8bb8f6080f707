// Gives the profiles of a file that has been loaded. Nothing after this knows its form or its type.
#pragma once

#include <functional>
#include <string>

#include "tool/io/diagnostics.hpp"
#include "tool/read/input.hpp"
#include "tool/read/producers/producers.hpp"

namespace profwire::tool {

// Gets a profile, which it may move from, with the name of its file or dump. It returns false to
// stop the reading.
using TakeProfile = std::function<bool(const std::string& name, Profile& profile)>;

// Calls `take` for each message, or each dump that is shown, one at a time, since a stream may have
// millions. Their doubts are printed and added to input.doubts. Returns an error, or an empty
// string.
std::string read_profiles(Input& input, const ReadHints& hints, Diagnostics& diagnostics,
                          const TakeProfile& take);

// Whether the input's message number `index` has the facts that a recorder or `convert` adds.
bool holds_a_dump(const Input& input, std::size_t index);

// Adds the input's message number `index` to `profile`. Returns an error, or an empty string.
std::string read_message_at(const Input& input, std::size_t index, const ReadHints& hints,
                            const Models& models, Profile& profile);

}  // namespace profwire::tool
