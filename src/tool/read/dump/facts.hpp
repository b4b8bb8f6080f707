// Reads a dump: TFLite's message with the facts that the recorder or `convert` adds to it. Every
// way out of a device ends here, so all give the same profile. See docs/console-frames.md.
#pragma once

#include <cstddef>
#include <string>

#include <profwire/firmware/detail/dump_schema.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

using TfliteMessage = tflite_profiling::BenchmarkProfilingData;

// How many devices may share one console. A reader looks this many dumps back for an earlier one
// from the same device.
inline constexpr std::size_t most_devices = 16;

// Calls `visit` for each op, in the order of the message.
template <class Visit>
void for_each_op(TfliteMessage& message, GrowingArena& arena, const Visit& visit) {
  for (auto* const model : {&message.init_profile, &message.runtime_profile}) {
    for (auto& subgraph : model->ensure(arena).subgraph_profiles) {
      for (auto& op : subgraph.per_op_profiles) visit(op);
    }
  }
}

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

// Adds a doubt or a warning if a stretch between two readings of a recorder's counter is too long.
void check_counter(Profile& profile);

// Whether a recorder's `later` dump may hold all the runs of the `earlier` one.
bool is_continued_by(const Profile& earlier, const Profile& later);

}  // namespace profwire::tool
