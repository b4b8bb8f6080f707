// Works out which events of a run happened inside which. A table is flat, and lists an event's
// inner events right after it. So they are taken to be those that follow it and fit in its time:
//
//   0,WHILE,100         the caller of the next two
//   1,ADD,45
//   2,ADD,45
//   3,SOFTMAX,30        has no caller, since only 10 ticks of the WHILE are left
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

inline constexpr std::size_t no_caller = SIZE_MAX;

// How much of a user event around a run may be spent outside the ops. The interpreter does little
// between ops, so with more than a quarter the event is taken to time something else.
inline std::uint64_t most_overhead_of(const Event& event) { return event.time / 4; }

bool may_have_inner_events(const Event& event);

// Returns, for each event, the index of the event that it ran in, or no_caller. A short op after a
// caller is mistaken for an inner one if it fits in the caller's overhead.
std::vector<std::size_t> find_callers(const Events& events);

bool has_control_flow(const Events& events);

// Returns the tags that should be the same in every run of a model. With control flow these are the
// tags of the events that have no caller; without it, all tags.
Tags invariant_tags(const Events& events);

}  // namespace profwire::tool::logs
