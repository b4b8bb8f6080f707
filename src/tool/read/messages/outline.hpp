// Quick scans of text or JSON that need no schema: its form, its depth, and where its messages
// start. All of them take UTF-8 with no BOM.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/common/options.hpp"

namespace profwire::tool {

// libprotobuf 30 and later start a DebugString() with a link such as goo.gle/debugonly, to keep
// programs from parsing it. The rest is text format.
std::string_view without_debug_marker(std::string_view text);

// Returns Form::text or Form::json by the first tokens, or nullopt if they fit neither.
std::optional<Form> form_by_first_tokens(std::string_view text);

// Whether there is nothing but white space and comments.
bool is_blank(std::string_view text);

// Returns the greatest number of brackets that are open at once.
std::size_t bracket_depth(std::string_view text, Form form);

// Splits a stream into its messages: JSON objects one after another, or text under headings. The
// pieces cover all of `text`.
std::vector<std::string_view> split_messages(std::string_view text, Form form);

}  // namespace profwire::tool
