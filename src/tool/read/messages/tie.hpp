// Chooses among types that recognise a binary file's fields equally well.
#pragma once

#include <vector>

#include "tool/common/known_types.hpp"

namespace profwire::tool {

// Returns the types that are left after four tests, in this order: the messages have their required
// fields, they encode back to the same bytes, they encode to the same size, and the type has the
// lowest rank. It decodes, so it needs a stack for the depth of the messages.
std::vector<const KnownType*> break_tie(const std::vector<Bytes>& messages,
                                        const std::vector<RootType>& tied);

}  // namespace profwire::tool
