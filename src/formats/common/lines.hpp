// Turns an offset in a text into a line and a column, as an editor counts them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "formats/common/unicode.hpp"

namespace profwire::detail {

// Returns the character that ends lines in `text`: LF, or CR if the text has no LF at all.
inline char line_end_of(std::string_view text) {
  return text.find('\n') != std::string_view::npos ? '\n' : '\r';
}

// Both count from 1. The column counts UTF-8 characters, not bytes.
struct TextPosition {
  std::size_t line;
  std::size_t column;
};

// Returns the position of the character that follows `before`, which is all the text up to it.
inline TextPosition position_after(std::string_view before, char line_end) {
  const std::string_view line = before.substr(before.rfind(line_end) + 1);
  const auto lines = std::count(before.begin(), before.end(), line_end);
  const auto continuations = std::count_if(line.begin(), line.end(), is_continuation);
  return {1 + static_cast<std::size_t>(lines),
          1 + line.size() - static_cast<std::size_t>(continuations)};
}

}  // namespace profwire::detail
