// Decides which op of the old run is which op of the new one.
#pragma once

#include <cstddef>
#include <vector>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

struct AlignedItem {
  std::size_t key;  // only items with the same key can be paired; it indexes a vector
  double cost;      // the op's figure, which decides between equally long alignments
};

// For each old item, the position of its partner among the new items, or `unpaired`.
using Partners = std::vector<std::size_t>;
inline constexpr std::size_t unpaired = static_cast<std::size_t>(-1);

// As in a text diff, pairs keep their order, and as few items as possible stay unpaired. Among the
// alignments that do so, the one whose paired costs differ least is chosen: if all keys are equal,
// the costs {10, 20} pair with the first and the last of {11, 500, 19}. A key that occurs exactly
// once on each side is paired even if it moved. The work for each item is bounded, so after about a
// thousand differences in a row among items with the same few keys, more than necessary may stay
// unpaired.
Partners align(const std::vector<AlignedItem>& old_items,
               const std::vector<AlignedItem>& new_items);

// Aligns the rows by their stems, and by their types too if `uses_types` is set. If they may have
// been renamed, as converting a TFLite model again does, it also goes by type and place.
Partners pair_rows(const std::vector<Row>& old_rows, const std::vector<Row>& new_rows,
                   Metric metric, bool uses_types, bool may_be_renamed);

}  // namespace profwire::tool
