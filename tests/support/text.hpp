// Making and taking apart strings.
#pragma once

#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace profwire::test {

inline std::string repeat(std::string_view piece, std::size_t times) {
  std::string text;
  while (times-- != 0) text += piece;
  return text;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

// Each byte becomes one unit.
inline std::string as_utf16(const std::string& bytes, bool big_endian = false) {
  std::string wide(2 * bytes.size(), '\0');
  for (std::size_t i = 0; i < bytes.size(); ++i) wide[2 * i + (big_endian ? 1 : 0)] = bytes[i];
  return wide;
}

// Without their endings.
inline std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

inline std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    ++count;
  }
  return count;
}

}  // namespace profwire::test
