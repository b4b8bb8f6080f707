// Turns the header and the payload of a whole dump into a profile.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tool/read/console/reading.hpp"

namespace profwire::tool {

// The body of a dump's first frame, such as `runs=2 dropped=0 hz=480000000 ticks=1`.
struct DumpHeader {
  std::uint64_t runs = 0;
  std::uint64_t dropped = 0;
  std::uint64_t hz = 0;
  bool has_op_ticks = false;  // `ticks=1`: each op has its ticks as well as its microseconds
  // `span`: the longest op in percent of the counter's period. A device leaves it out below 50.
  std::uint64_t span_percent = 0;
};

// Returns nothing if a required key is missing or has no number. Unknown keys are ignored, since a
// later release may add some.
std::optional<DumpHeader> read_dump_header(std::string_view text);

// Fills in the reading's profile, or sets its error.
void read_dump_payload(const DumpHeader& header, std::string_view bytes, const Models& models,
                       Reading& reading);

}  // namespace profwire::tool
