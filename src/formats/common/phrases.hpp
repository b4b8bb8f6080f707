// Small phrases from which error messages and notes are put together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace profwire::detail {

// Returns the count and the noun, in the plural where needed: "1 byte", "2 bytes".
std::string counted(std::uint64_t count, std::string_view noun);

// Joins the parts of an error: "byte 12, in stats[0].name: cause". `place` and `path` may be empty.
std::string located(std::string_view place, std::string_view path, std::string_view cause);
std::string at_byte(std::uint64_t offset);
std::string at_line(std::size_t line, std::size_t column);

// Quotes a piece of input for an error message. A long one is cut short. Characters that would
// steer a terminal, and bytes that are not UTF-8, are shown as \x escapes.
std::string quoted_excerpt(std::string_view input);

}  // namespace profwire::detail
