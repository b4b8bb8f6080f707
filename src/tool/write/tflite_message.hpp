// Writes a profile as TFLite's message, for `convert` of a log that holds no message.
#pragma once

#include <string>

#include <profwire/hosted/growing_arena.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// The message's strings point into the profile's, and its lists into `arena`.
// Pre: the times are whole, as ticks are, and microseconds after round_to_microseconds().
tflite_profiling::BenchmarkProfilingData tflite_message_of(const Profile& profile,
                                                           GrowingArena& arena);

// Returns the encoded fields, to be merged into that message, in which a recorder says what the
// message has no field for. See docs/console-frames.md. The profile has the unit that it was read
// in.
std::string encoded_facts_of(const Profile& profile, const Doubts& doubts);

}  // namespace profwire::tool
