// Finds how much of its tensor arena a TFLite Micro program says that it has used. The figure is
// printed in one of three ways:
//
//   [RecordingMicroAllocator] Arena allocation total 13300 bytes
//
//   arena_used_bytes 768
//
//   [[ Table ]]: Arena
//           Arena   Bytes   % Arena
//           Total | 89248 |   100.00
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// A log does not say which model each size is of. So where they differ, the largest stands for all.
struct ArenaSizes {
  std::optional<std::uint64_t> largest;  // in bytes
  bool differ = false;
  bool has_unreadable_one = false;  // such as 54,996 or 53 KB; no other stands in for it
  bool is_cut = false;  // the log ends in a size with no line end, so there are no sizes

  std::optional<std::uint64_t> size() const { return has_unreadable_one ? std::nullopt : largest; }
  void add(const ArenaSizes& more);
  // Does nothing unless the profile is a device's that has no size of its own.
  void apply_to(Profile& profile) const;
};

ArenaSizes find_arena_sizes(std::string_view text);

}  // namespace profwire::tool
