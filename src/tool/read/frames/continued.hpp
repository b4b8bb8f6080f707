// A recorder that is not reset goes on counting, so each of its dumps holds the runs of the one
// before. A mean of both would count those twice.
#pragma once

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

// Appends `next`, and removes the recent dumps whose runs it includes. Returns how many those were.
std::size_t add_in_place_of_continued(Reading next, Readings& readings);

}  // namespace profwire::tool
