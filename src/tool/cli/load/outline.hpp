// What a glance at text or JSON tells, before any schema is chosen. All of it takes plain UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/common/options.hpp"

namespace profwire::tool {

// In a stream of messages as text, each follows a comment of this and its number.
inline constexpr std::string_view message_heading = "# message ";

// libprotobuf 30 and later start a DebugString() with a link such as goo.gle/debugonly, to keep
// programs from parsing it. The rest is text format.
std::string_view without_debug_marker(std::string_view text);

// Text or JSON, by the first tokens; unset if it starts as neither does.
std::optional<Form> form_by_first_tokens(std::string_view text);

// Whether there is nothing but white space and comments.
bool is_blank(std::string_view text);

// How many brackets are open at once, at most.
std::size_t bracket_depth(std::string_view text, Form form);

// The messages of a stream: JSON objects one after another, or text under headings. The pieces
// leave nothing out.
std::vector<std::string_view> split_messages(std::string_view text, Form form);

}  // namespace profwire::tool
