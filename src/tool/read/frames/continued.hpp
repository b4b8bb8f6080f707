// A recorder that is not reset goes on counting, so each of its dumps holds the runs of the one
// before. A mean of both would count those twice.
#pragma once

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

// Sets `is_continued` on the recent readings whose runs the last one includes.
void mark_continued(Readings& readings);

}  // namespace profwire::tool
