// Makes text from an input file or the command line safe to print on a terminal.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "formats/common/unicode.hpp"

namespace profwire::tool {

// Returns valid UTF-8 on one line. Control characters, characters that reorder or break a line, and
// bytes that are not UTF-8 are escaped, as \n, \x1b or \u202e. Applying it again changes nothing.
inline std::string safe_text(std::string_view text) {
  std::string safe;
  safe.reserve(text.size());
  while (!text.empty()) {
    const std::size_t size = detail::character_size(text.data(), text.data() + text.size());
    const std::string_view character = text.substr(0, size != 0 ? size : 1);
    const std::uint32_t code = detail::code_point_of(character);
    if (size != 0 && !detail::steers_terminal(code)) {
      safe += character;
    } else if (code == '\n' || code == '\r' || code == '\t') {
      safe += code == '\n' ? "\\n" : code == '\r' ? "\\r" : "\\t";
    } else {
      safe += size <= 1 ? "\\x" + detail::to_hex(code, 2) : "\\u" + detail::to_hex(code, 4);
    }
    text.remove_prefix(character.size());
  }
  return safe;
}

}  // namespace profwire::tool
