// Makes the message that `convert` writes for a log, or for a dump whose ticks get a rate.
#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "tool/read/input.hpp"

namespace profwire::tool {

// Each says what the output cannot carry.
using LossTexts = std::set<std::string>;

// If the ops cover less of the whole run than this, a message with only the ops misleads.
inline constexpr double least_cover_without_facts = 0.5;

// Puts a message for each dump that is shown into input.messages. Returns an error, or an empty
// string.
std::string make_messages_of_log(Input& input, LossTexts& losses);

// Replaces each of input.messages that is a dump with no rate by one in microseconds. Returns an
// error, or an empty string.
std::string convert_ticks_of_dumps(std::uint32_t tick_hz, Input& input, LossTexts& losses);

}  // namespace profwire::tool
