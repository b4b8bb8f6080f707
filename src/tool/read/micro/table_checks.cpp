#include "tool/read/micro/table_checks.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>

#include "tool/read/micro/nesting.hpp"
#include "tool/read/micro/repeats.hpp"

namespace profwire::tool::logs {
namespace {

bool is_subsequence(const Tags& part, const Tags& whole) {
  auto next = part.begin();
  for (const std::string_view tag : whole) {
    if (next != part.end() && *next == tag) ++next;
  }
  return next == part.end();
}

// The per-tag table may instead come from a separate run, whose times differ a little. So it counts
// only if one tag agrees exactly, none has less time, and the difference is more than jitter.
void check_against_tag_table(MicroTable& run, const MicroTable& tag_table) {
  if (!run.is_usable() || !tag_table.is_usable() ||
      run.units_per_second != tag_table.units_per_second) {
    return;
  }
  std::map<std::string_view, std::uint64_t> sums;
  for (const Event& event : run.events) sums[event.tag] += event.time;
  bool one_agrees = false;
  for (const Event& row : tag_table.events) {
    if (sums[row.tag] > row.time) return;
    one_agrees = one_agrees || sums[row.tag] == row.time;
  }
  const std::uint64_t total = sum_of(tag_table.events);
  constexpr std::uint64_t jitter_is_one_in = 1000;
  if (!one_agrees || sum_of(run.events) + total / jitter_is_one_in >= total) return;
  run.damage = "adds up to less than " + name_of(tag_table) + ", as if a line were lost or damaged";
}

}  // namespace

void find_short_runs(std::vector<MicroTable>& tables, bool has_indices) {
  const std::vector<MicroTable*> usable = usable_tables(tables);
  std::map<Tags, std::size_t> counts;
  for (const MicroTable* table : usable) ++counts[invariant_tags(table->events)];
  if (counts.size() < 2) return;
  const auto& [usual, usual_count] = commonest_of(counts);
  for (MicroTable* table : usable) {
    const Tags tags = invariant_tags(table->events);
    // A shorter series of tags that comes about as often as the usual one is another model.
    const std::size_t count = counts.at(tags);
    if (tags.size() >= usual.size() || (count > 1 && 2 * count > usual_count)) continue;
    const bool is_start = std::equal(tags.begin(), tags.end(), usual.begin());
    const bool lacks_some =
        !has_indices && 2 * tags.size() >= usual.size() && is_subsequence(tags, usual);
    if (is_start && table == &tables.back()) {
      table->fault = "it is cut off, as if the log ends in the middle of it";
    } else if (!has_control_flow(table->events) && (is_start || lacks_some)) {
      table->fault = "it lacks ops that the other runs have, as if lines were lost or damaged";
    }
  }
}

void find_impossible_times(std::vector<MicroTable>& tables) {
  const std::vector<MicroTable*> usable = usable_tables(tables);
  if (usable.size() < 2) return;
  std::vector<std::uint64_t> totals;
  totals.reserve(usable.size());
  for (const MicroTable* table : usable) totals.push_back(sum_of(table->events));
  std::sort(totals.begin(), totals.end());
  // A coarse counter may read 0 for one run and 1 for the next, and a cold run is slow, but no two
  // real runs differ by this factor.
  constexpr std::uint64_t impossible_factor = 100;
  constexpr std::uint64_t half_the_counter = std::uint64_t{1} << 31U;
  for (MicroTable* table : usable) {
    const std::uint64_t total = sum_of(table->events);
    if (table->units_per_second != usable.front()->units_per_second) {
      table->fault = "of it and the first table, one has ticks and the other times";
    } else if (total == 0 && totals.back() >= impossible_factor) {
      table->fault = "all its ticks are zero, and those of other runs are not";
    } else if (table->units_per_second == 0 && total >= half_the_counter &&
               total / impossible_factor > totals[(totals.size() - 1) / 2]) {
      table->fault =
          "it has far more ticks than the other runs, as when a counter of fewer than 32 bits "
          "wraps";
    }
  }
}

void check_last_number(std::vector<MicroTable>& tables) {
  if (tables.size() < 2 || tables.back().damage.empty() || tables.back().events.empty()) return;
  const Events& events = tables.back().events;
  const Events& before = tables[tables.size() - 2].events;
  // Losing a digit divides a number by about ten, and half of that leaves room for variation.
  constexpr std::uint64_t cut_off_factor = 5;
  if (before.size() == events.size() && has_same_tag(before.back(), events.back()) &&
      cut_off_factor * events.back().time < before.back().time) {
    tables.back().set_fault("it is cut off in its last number");
  }
}

void check_against_tag_tables(std::vector<MicroTable>& runs,
                              const std::vector<MicroTable>& tag_tables) {
  auto tag_table = tag_tables.begin();
  for (std::size_t i = 0; i != runs.size(); ++i) {
    while (tag_table != tag_tables.end() && tag_table->first_line < runs[i].last_line) ++tag_table;
    if (tag_table == tag_tables.end()) return;
    if (i + 1 == runs.size() || tag_table->first_line < runs[i + 1].first_line) {
      check_against_tag_table(runs[i], *tag_table);
    }
  }
}

}  // namespace profwire::tool::logs
