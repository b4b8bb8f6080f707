// Detects binary input that holds several messages where one is expected, or messages of several
// types. Each function returns an error message, or an empty string if it finds nothing.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/diagnose/guess.hpp"

namespace profwire::tool {

// Concatenated messages parse as one, with their lists joined. What gives them away is a singular
// field that occurs twice.
std::string detect_concatenated_messages(Bytes message, const detail::MessageDescriptor& type);

// Detects two concatenated messages of different types, where one would pass for unknown fields of
// the other. A producer writes its fields in order, so the second message starts where the field
// numbers start again.
std::string detect_concatenated_types(Bytes message, const detail::MessageDescriptor& type,
                                      const detail::diagnose::Candidates& candidates,
                                      std::uint32_t max_depth);

// Finds the first message of a stream that fits none of the types that all earlier messages fit.
std::string detect_mixed_types(const std::vector<Bytes>& messages,
                               const detail::diagnose::Candidates& candidates,
                               std::uint32_t max_depth);

}  // namespace profwire::tool
