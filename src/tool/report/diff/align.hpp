// Which op of one run is which of another.
#pragma once

#include <cstddef>
#include <vector>

namespace profwire::tool::report {

struct AlignedItem {
  std::size_t key;  // small numbers; items with the same key may be paired
  double cost;
};

inline constexpr std::size_t unpaired = static_cast<std::size_t>(-1);

// For each old item, the position of its new one, or `unpaired`.
//
// As in a text diff, pairs keep their order and as few items as possible stay alone; of the ways to
// do that, the one wins whose costs differ least. A key that each side has once is paired even if
// it moved. The work for each item is bounded, so after a thousand differences in a row among
// items that are alike, more of them than needed may stay alone.
std::vector<std::size_t> align(const std::vector<AlignedItem>& old_items,
                               const std::vector<AlignedItem>& new_items);

}  // namespace profwire::tool::report
