// Counting what decoded messages hold, whichever form they came in. This recurses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tool/common/known_types.hpp"

namespace profwire::tool {

struct FieldCounts {
  Status status;  // of encoding the messages, which is how they are counted
  std::uint32_t depth = 0;
  std::size_t fields = 0;  // that the type declares, at all depths
  std::size_t unknown_fields = 0;
  std::string first_unknown;  // its path
};

FieldCounts count_fields(const KnownType& type, const std::vector<const void*>& messages);

// Whether it has no field, known or not.
bool is_empty_message(const KnownType& type, const void* message);

// For messages that have been read, and so have passed the limits that the user set.
EncodeOptions unchecked_encoding();

}  // namespace profwire::tool
