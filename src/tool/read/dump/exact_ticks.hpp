// Undoes the rounding of a dump's ticks to microseconds.
#pragma once

#include <profwire/hosted/growing_arena.hpp>

#include "tool/read/dump/facts.hpp"

namespace profwire::tool {

// Returns a copy of the message in ticks, or null if the facts' low_ticks are not those of its ops.
// Pre: the facts have a rate.
const TfliteMessage* with_exact_ticks(const TfliteMessage& message,
                                      const detail::dump::Facts& facts, GrowingArena& arena);

}  // namespace profwire::tool
