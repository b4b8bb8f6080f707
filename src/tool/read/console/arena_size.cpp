#include "tool/read/console/arena_size.hpp"

#include <algorithm>
#include <string>

#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

// Returns the number that follows `label` in the current line. A number at the very end of a log
// with no final line end is refused, since it may have lost digits.
std::optional<std::uint64_t> number_after(std::string_view label, const Lines& lines) {
  std::string_view line = lines.text();
  if (!take_through(line, label)) return std::nullopt;
  line.remove_prefix(std::min(line.find_first_not_of(" \t|,;\":=()"), line.size()));
  const std::optional<std::uint64_t> number = take_decimal(line);
  return line.empty() && !lines.has_ending() ? std::nullopt : number;
}

}  // namespace

std::optional<std::uint64_t> find_arena_size(std::string_view text) {
  std::optional<std::uint64_t> size;
  bool is_in_table = false;
  for (Lines lines(text); lines.next();) {
    // The generic benchmark's tables have titles such as `[[ Table ]]: Arena`.
    if (contains(lines.text(), " ]]: ")) is_in_table = contains(lines.text(), " ]]: Arena");
    std::optional<std::uint64_t> found = number_after("Arena allocation total", lines);
    if (!found) found = number_after("arena_used_bytes", lines);
    if (!found && is_in_table) found = number_after("Total", lines);
    if (!found) continue;
    size = found;
    is_in_table = false;
  }
  return size;
}

bool ends_in_arena_size(std::string_view text) {
  const std::string_view line = longest_suffix(text, [](char c) { return c != '\n' && c != '\r'; });
  return find_arena_size(std::string(line) + '\n').has_value();
}

}  // namespace profwire::tool
