// Signs that binary input holds several messages where it is read as one, or several types.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/diagnose/guess.hpp"

namespace profwire::tool {

// Messages that are joined parse as one, with their lists added up. What gives them away is a
// singular field that comes again. Empty if there is no such sign.
std::string detect_concatenated_messages(Bytes message, const detail::MessageDescriptor& type);

// The same for messages of two types, of which one would pass for unknown fields. A producer writes
// its fields in order, so the second starts where their numbers start again.
std::string detect_concatenated_types(Bytes message, const detail::MessageDescriptor& type,
                                      const detail::diagnose::Candidates& candidates,
                                      std::uint32_t max_depth);

// Names the first message of a stream that fits no type that all before it fit, if there is one.
std::string detect_mixed_types(const std::vector<Bytes>& messages,
                               const detail::diagnose::Candidates& candidates,
                               std::uint32_t max_depth);

}  // namespace profwire::tool
