// Text in a given number of columns. Pre, everywhere: the text has been through safe_text().
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace profwire::tool::report {

// East Asian characters and emoji take two, and combining marks none.
std::size_t display_width(std::string_view text);

// The longest start that fits.
std::string_view prefix_that_fits(std::string_view text, std::size_t columns);

// These mark what they leave out with "…", and return text that fits unchanged.
std::string cut_end(std::string_view text, std::size_t columns);
std::string cut_middle(std::string_view text, std::size_t columns);
// Keeps what tells ops apart: the end of a path, and the index.
std::string cut_op_name(std::string_view name, std::size_t columns);

}  // namespace profwire::tool::report
