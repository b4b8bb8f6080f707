// Stepping over a value of any wire type, groups included, in fixed stack space.
#pragma once

#include <profwire/wire/detail/cursor.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// Each end-group tag must match the start-group tag that it closes, which takes a stack of the open
// groups. To keep that small, one pass checks only the groups at this many depths, say 0 to 15. If
// the groups nest deeper, the input is read again for depths 16 to 31, and so on.
inline constexpr std::uint32_t group_window = sizeof(void*) >= 8 ? 256 : 16;

// Pre: `in` is just past `tag`. `depth_left` is how many groups may be open at once.
PROFWIRE_DETAIL_NOINLINE StatusCode skip_value(Cursor& in, std::uint32_t tag,
                                               std::uint32_t depth_left) {
  const std::uint8_t* const start = in.at;
  std::uint32_t open[group_window];
  std::uint32_t deepest = 0;
  std::uint32_t window_start = 0;
  do {
    in.at = start;
    std::uint32_t depth = 0;
    for (std::uint32_t current = tag;;) {
      StatusCode code = StatusCode::ok;
      if (wire_type_of(current) == WireType::start_group) {
        if (depth == depth_left) return StatusCode::too_deep;
        if (depth - window_start < group_window) open[depth - window_start] = current;
        if (++depth > deepest) deepest = depth;
      } else if (wire_type_of(current) == WireType::end_group) {
        if (depth-- == 0) return StatusCode::malformed;
        const std::uint32_t slot = depth - window_start;
        if (slot < group_window && open[slot] + 1 != current) return StatusCode::malformed;
      } else {
        std::uint64_t ignored;
        code = parse_value(in, wire_type_of(current), ignored);
      }
      if (code == StatusCode::ok && depth != 0) code = parse_tag(in, current);
      if (code != StatusCode::ok) return code;
      if (depth == 0) break;
    }
    window_start += group_window;
  } while (window_start < deepest);
  return StatusCode::ok;
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
