// Sequence alignment, which diff uses to decide which op of the old run is which op of the new one.
#pragma once

#include <cstddef>
#include <vector>

namespace profwire::tool {

struct AlignedItem {
  // Only items with the same key can be paired. Keys index a vector, so they must be small.
  std::size_t key;
  double cost;  // the op's figure, which decides between equally long alignments
};

inline constexpr std::size_t unpaired = static_cast<std::size_t>(-1);

// Returns for each old item the position of its partner among the new items, or `unpaired`.
//
// As in a text diff, pairs keep their order, and as few items as possible stay unpaired. Among the
// alignments that do so, the one whose paired costs differ least is chosen: if all keys are equal,
// the costs {10, 20} pair with the first and the last of {11, 500, 19}. A key that occurs exactly
// once on each side is paired even if it moved.
//
// The work for each item is bounded, so after about a thousand differences in a row among items
// with the same few keys, more items than necessary may stay unpaired.
std::vector<std::size_t> align(const std::vector<AlignedItem>& old_items,
                               const std::vector<AlignedItem>& new_items);

}  // namespace profwire::tool
