// Detects binary input that holds several messages where one is expected, or messages of several
// types. A detector returns an error message, or an empty string if it finds nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "formats/diagnose/choose_type.hpp"

namespace profwire::tool {

// Concatenated messages parse as one, with their lists joined. What gives them away is a singular
// field that occurs twice.
std::string detect_concatenated_messages(Bytes message, const detail::MessageDescriptor& type);

// A producer writes the fields of a message in the order of their numbers. Returns the offset where
// the numbers first start again, or the size of the message.
std::size_t end_of_ordered_fields(Bytes message);

// Finds the first message that fits a type, but not that of the messages before it. Input that is
// no stream is taken as two messages that meet at end_of_ordered_fields().
std::string detect_mixed_types(std::vector<Bytes> messages, bool is_stream,
                               const detail::diagnose::Candidates& candidates,
                               std::uint32_t max_depth);

}  // namespace profwire::tool
