// Putting console frames together into dumps, and choosing one.
#pragma once

#include <cstdint>
#include <optional>

#include "tool/logs/capture.hpp"
#include "tool/logs/frame_lines.hpp"

namespace profwire::tool::logs {

// The dump with this number, or else the last whole one.
Capture read_dump(const FrameLines& lines, std::optional<std::uint64_t> wanted);

}  // namespace profwire::tool::logs
