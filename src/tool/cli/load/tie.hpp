// Choosing among types that know a binary file's fields equally well.
#pragma once

#include <vector>

#include "tool/common/known_types.hpp"

namespace profwire::tool {

// Those that have their required fields, then those that write the same bytes back, then those that
// write as many, then those of the lowest rank. It decodes, and so recurses.
std::vector<const KnownType*> break_tie(const std::vector<Bytes>& messages,
                                        const std::vector<RootType>& tied);

}  // namespace profwire::tool
