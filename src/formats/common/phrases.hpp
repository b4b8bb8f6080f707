// The pieces that errors and notes are made of.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace profwire::detail {

// "1 byte", "2 bytes".
std::string counted(std::uint64_t count, std::string_view noun);

// "byte 12, in stats[0].name: cause". Either of `place` and `path` may be empty.
std::string located(std::string_view place, std::string_view path, std::string_view cause);
std::string at_byte(std::uint64_t offset);
std::string at_line(std::size_t line, std::size_t column);

// Input as an error shows it: in double quotes, cut short when it is long, and with escapes for
// what would steer a terminal and for bytes that are not UTF-8.
std::string quoted_excerpt(std::string_view input);

}  // namespace profwire::detail
