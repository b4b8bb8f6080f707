// What `convert` writes: a message, and TFLite's message of a log that holds none.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "tool/common/known_types.hpp"
#include "tool/io/output.hpp"
#include "tool/profile/profile.hpp"

namespace profwire::tool {

// Writes `message` in the form that --to gives. `index` is its position in its stream. With
// --delimited, a binary message follows its length, a text message follows a heading, and a JSON
// message takes one line.
Result<Losses> write_message(const KnownType& type, const void* message, std::size_t index,
                             const Options& options, Output& output);

// The message's strings point into the profile's, and its lists into `arena`.
// Pre: the times are whole, as ticks are, and microseconds after round_to_microseconds().
tflite_profiling::BenchmarkProfilingData tflite_message_of(const Profile& profile,
                                                           GrowingArena& arena);

// Returns the encoded fields, to be merged into that message, in which a recorder says what the
// message has no field for. See docs/console-frames.md. The profile has the unit that it was read
// in.
std::string encoded_facts_of(const Profile& profile, const Doubts& doubts);

}  // namespace profwire::tool
