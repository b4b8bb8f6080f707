// Counts the fields of decoded messages, whichever form they were read from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <profwire/fields/detail/descriptor.hpp>

namespace profwire::tool {

// Fields are counted at all depths, as they would be encoded: a packed list is one field, any other
// list is one for each element, and a map entry is two, its key and its value.
struct FieldCounts {
  std::uint32_t depth = 0;  // the deepest nesting; 0 for a message that holds only scalars
  std::size_t fields = 0;   // those that the schema declares
  std::size_t unknown_fields = 0;
  std::string first_unknown;  // the path of the first unknown field
};

FieldCounts count_fields(const detail::MessageDescriptor& type,
                         const std::vector<const void*>& messages);

// Whether the message has no field set and no unknown fields.
bool is_empty_message(const detail::MessageDescriptor& type, const void* message);

}  // namespace profwire::tool
