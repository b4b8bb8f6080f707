// Measures text in terminal columns, and shortens it to fit.
// Pre, for all these functions: the text has been through safe_text().
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace profwire::tool {

// East Asian characters and emoji take two columns, and combining marks take none.
std::size_t display_width(std::string_view text);

std::string_view prefix_that_fits(std::string_view text, std::size_t columns);

// These return text that fits unchanged, and otherwise mark what they leave out with "…".
std::string cut_end(std::string_view text, std::size_t columns);
// This keeps the parts that tell ops, types and layers apart: the end of a path, and the index.
std::string cut_name(std::string_view name, std::size_t columns);

}  // namespace profwire::tool
