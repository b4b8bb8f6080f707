// Which events of a run happened inside which. A table is flat, and lists an event's inner ones
// right after it, so they are those that follow it and fit in its time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

inline constexpr std::size_t no_caller = SIZE_MAX;

inline std::uint64_t most_overhead_of(const Event& event) { return event.time / 4; }

bool may_have_inner_events(const Event& event);

// For each event, the position of the one that it ran in. A short op after a caller may be taken
// for an inner one, where it fits in the caller's own overhead.
std::vector<std::size_t> find_callers(const Events& events);

bool has_control_flow(const Events& events);

// What is the same in each run of a model: all tags, or with control flow, the outer events'.
Tags invariant_tags(const Events& events);

}  // namespace profwire::tool::logs
