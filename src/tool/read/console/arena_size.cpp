#include "tool/read/console/arena_size.hpp"

#include <algorithm>
#include <cctype>
#include <string>

#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

// Returns the number that follows `label` in the current line. A number at the very end of a log
// with no final line end is refused, since it may have lost digits. So is one that is no plain
// count of bytes, such as 54,996, 0xd6d4 or 53 KB.
std::optional<std::uint64_t> number_after(std::string_view label, const Lines& lines,
                                          bool is_a_cell = false) {
  std::string_view line = lines.text();
  if (!take_through(line, label)) return std::nullopt;
  line.remove_prefix(std::min(line.find_first_not_of(" \t|,;\":=()"), line.size()));
  const std::optional<std::uint64_t> number = take_decimal(line);
  if (line.empty() && !lines.has_ending()) return std::nullopt;
  const bool goes_on = line.size() > 1 &&
                       (line[0] == '.' || line[0] == 'x' || (line[0] == ',' && !is_a_cell)) &&
                       std::isxdigit(static_cast<unsigned char>(line[1])) != 0;
  const std::string unit =
      in_lower_case(trimmed(line).substr(0, trimmed(line).find_first_of(" ,.)")));
  return goes_on || is_one_of(unit, "k kb kib m mb mib") ? std::nullopt : number;
}

}  // namespace

void ArenaSizes::add(std::uint64_t size) {
  differ |= largest.value_or(size) != size;
  largest = std::max(largest.value_or(0), size);
}

void ArenaSizes::apply_to(Profile& profile) const {
  if (profile.timed_by != TimedBy::device || profile.arena_bytes) return;
  profile.arena_bytes = largest;
  profile.has_several_arenas = differ;
}

ArenaSizes find_arena_sizes(std::string_view text) {
  ArenaSizes sizes;
  bool is_in_table = false;
  for (Lines lines(text); lines.next();) {
    // The generic benchmark's tables have titles such as `[[ Table ]]: Arena`.
    if (contains(lines.text(), " ]]: ")) is_in_table = contains(lines.text(), " ]]: Arena");
    std::optional<std::uint64_t> found = number_after("Arena allocation total", lines);
    if (!found) found = number_after("arena_used_bytes", lines);
    if (!found && is_in_table) found = number_after("Total", lines, true);
    if (!found) continue;
    sizes.add(*found);
    is_in_table = false;
  }
  return sizes;
}

bool ends_in_arena_size(std::string_view text) {
  const std::string_view line = longest_suffix(text, [](char c) { return c != '\n' && c != '\r'; });
  return find_arena_sizes(std::string(line) + '\n').largest && !find_arena_sizes(line).largest;
}

}  // namespace profwire::tool
