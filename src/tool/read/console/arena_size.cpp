#include "tool/read/console/arena_size.hpp"

#include <algorithm>
#include <string>

#include "formats/common/characters.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool {
namespace {

// Whether what follows some digits makes them a part of a number, or gives them another unit. In a
// table of CSV, a comma only ends the cell.
bool changes_the_number(std::string_view rest, bool is_in_table) {
  if (rest.empty()) return false;
  const std::size_t digits = longest_prefix(rest.substr(1), detail::is_digit).size();
  const bool is_a_group = digits == 3 && (rest[0] == ',' || rest[0] == ' ') && !is_in_table;
  const std::string unit = in_lower_case(longest_prefix(trimmed(rest), detail::is_word_character));
  return is_a_group || (rest[0] == '.' && digits != 0) || rest[0] == 'x' || rest[0] == 'X' ||
         is_one_of(unit, "k kb kib kbyte kbytes m mb mib mbyte mbytes");
}

// Reads the number that follows `label` in the current line.
std::optional<ArenaSizes> size_after(std::string_view label, const Lines& lines, bool is_in_table) {
  std::string_view line = lines.text();
  if (!take_through(line, label)) return std::nullopt;
  line.remove_prefix(std::min(line.find_first_not_of(" \t|,;\":=()"), line.size()));
  const std::optional<std::uint64_t> number = take_decimal(line);
  if (!number) return std::nullopt;
  if (line.empty() && !lines.has_ending()) return ArenaSizes{{}, false, false, true};
  return ArenaSizes{number, false, changes_the_number(line, is_in_table)};
}

}  // namespace

void ArenaSizes::add(const ArenaSizes& more) {
  differ |= more.differ || (largest && more.largest && largest != more.largest);
  largest = std::max(largest, more.largest);
  has_unreadable_one |= more.has_unreadable_one;
}

void ArenaSizes::apply_to(Profile& profile) const {
  if (profile.timed_by != TimedBy::device || profile.arena_bytes) return;
  profile.arena_bytes = size();
  profile.has_several_arenas = differ;
  if (!is_cut) return;
  profile.warnings.emplace_back(
      "the last line has no line end, so the arena's size may be cut off, and is not read");
}

ArenaSizes find_arena_sizes(std::string_view text) {
  ArenaSizes sizes;
  bool is_in_table = false;
  for (Lines lines(text); lines.next();) {
    // The generic benchmark's tables have titles such as `[[ Table ]]: Arena`.
    if (contains(lines.text(), " ]]: ")) is_in_table = contains(lines.text(), " ]]: Arena");
    std::optional<ArenaSizes> found = size_after("Arena allocation total", lines, false);
    if (!found) found = size_after("arena_used_bytes", lines, false);
    if (!found && is_in_table) found = size_after("Total", lines, true);
    if (!found) continue;
    if (found->is_cut) return *found;
    sizes.add(*found);
    is_in_table = false;
  }
  return sizes;
}

}  // namespace profwire::tool
