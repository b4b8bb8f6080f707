// Reads a dump: TFLite's message with the facts that the recorder or `convert` adds to it. Every
// way out of a device ends here, so all give the same profile. See docs/console-frames.md.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/firmware/detail/dump_schema.hpp>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

using TfliteMessage = tflite_profiling::BenchmarkProfilingData;

// Counts how often the field of the facts is among these encoded fields.
std::size_t count_facts(Bytes fields);
// Whether the message has the facts, or should have them.
bool is_dump(const TfliteMessage& message);

// Reads a message whose unknown fields hold the facts. The profile points into the message. Returns
// an error, or an empty string.
std::string read_dump(const TfliteMessage& message, const Models& models, Profile& profile);
// The same with facts from elsewhere.
std::string read_dump(const TfliteMessage& message, const detail::dump::Facts& facts,
                      const Models& models, Profile& profile);

}  // namespace profwire::tool
