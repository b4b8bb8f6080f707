#include "formats/common/phrases.hpp"

#include "formats/common/unicode.hpp"

namespace profwire::detail {

std::string counted(std::uint64_t count, std::string_view noun) {
  return (std::to_string(count) + ' ').append(noun).append(count == 1 ? "" : "s");
}

std::string located(std::string_view place, std::string_view path, std::string_view cause) {
  std::string text(place);
  if (!path.empty()) text.append(place.empty() ? "in " : ", in ").append(path);
  return text.append(text.empty() ? "" : ": ").append(cause);
}

std::string at_byte(std::uint64_t offset) { return "byte " + std::to_string(offset); }

std::string at_line(std::size_t line, std::size_t column) {
  return "line " + std::to_string(line) + ", column " + std::to_string(column);
}

std::string quoted_excerpt(std::string_view input) {
  constexpr std::size_t longest = 48;
  std::string shown = "\"";
  std::size_t at = 0;
  while (at < input.size() && at < longest) {
    const std::size_t size = character_size(&input[at], input.data() + input.size());
    if (size == 0 || steers_terminal(code_point_of(input.substr(at, size)))) {
      shown += "\\x" + to_hex(byte_of(input[at++]), 2, upper_hex);
    } else {
      if (input[at] == '"' || input[at] == '\\') shown += '\\';
      shown += input.substr(at, size);
      at += size;
    }
  }
  return shown + (at < input.size() ? "\"..." : "\"");
}

}  // namespace profwire::detail
