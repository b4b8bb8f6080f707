// Loads a file of messages in binary, text or JSON, and chooses their type unless --type gives it.
#pragma once

#include <string>
#include <string_view>

#include "formats/diagnose/wire_stats.hpp"
#include "tool/read/load_result.hpp"

namespace profwire::tool {

// The type of --type is used even if it fits badly. The result is then ok(), but not `recognised`.
LoadResult load_binary(LoadContext& context);
LoadResult load_text(LoadContext& context);
LoadResult load_json(LoadContext& context);

// For a file that people mistake for a profile, such as a Chrome trace or a printed report: returns
// what it is and how to get a profile instead. For any other it returns an empty string.
std::string identify_other_output(Bytes bytes, std::string_view text);

// The descriptors of root_types().
detail::diagnose::Candidates root_descriptors();

// Binary messages that were joined parse as one, with their lists joined. What gives them away is a
// singular field that comes twice. Returns an error, or an empty string.
std::string detect_joined_messages(Bytes message, const detail::MessageDescriptor& type);

}  // namespace profwire::tool
