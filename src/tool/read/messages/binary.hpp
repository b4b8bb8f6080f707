// Loads a file in the binary wire format, and chooses its message type unless --type gives it.
#pragma once

#include <string>

#include "formats/diagnose/wire_stats.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

// The type of --type is used even if it fits badly. The result is then ok(), but not `recognised`.
LoadResult load_binary(LoadContext& context);

// The descriptors of root_types().
detail::diagnose::Candidates root_descriptors();

// Messages that were joined parse as one, with their lists joined. What gives them away is a
// singular field that comes twice. Returns an error, or an empty string.
std::string detect_joined_messages(Bytes message, const detail::MessageDescriptor& type);

}  // namespace profwire::tool
