// Which events of a run happened inside which. A table is flat, and lists an event's inner ones
// right after it, so they are those that follow it and fit in its time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

inline constexpr std::size_t no_caller = SIZE_MAX;

bool may_have_inner_events(const Event& event);

// For each event, the position of the one that it ran in. A wrong guess takes a later op for an
// inner one, so it lowers the total by less than the caller's own overhead.
std::vector<std::size_t> find_callers(const Events& events);

// Of the events that ran in no other.
std::vector<std::string_view> outer_tags(const Events& events);

}  // namespace profwire::tool::logs
