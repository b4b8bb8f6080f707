#include "tool/logs/micro/table_checks.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>

#include "tool/logs/micro/nesting.hpp"
#include "tool/logs/micro/repeats.hpp"

namespace profwire::tool::logs {
namespace {

bool is_subsequence(const Tags& part, const Tags& whole) {
  auto next = part.begin();
  for (const std::string_view tag : whole) {
    if (next != part.end() && *next == tag) ++next;
  }
  return next == part.end();
}

// Whether each table has the same tags as the one before, and about one run's time more.
bool sums_grow_evenly(const std::vector<MicroTable*>& tables) {
  const Events& first = tables.front()->events;
  for (std::size_t k = 1; k != tables.size(); ++k) {
    const Events& before = tables[k - 1]->events;
    const Events& events = tables[k]->events;
    if (events.size() != first.size() || !starts_with_tags_of(events, first)) return false;
    for (std::size_t i = 0; i != events.size(); ++i) {
      if (events[i].time < before[i].time) return false;
    }
    const std::uint64_t step = sum_of(events) - sum_of(before);
    if (step == 0 || !is_about_equal(step, sum_of(first))) return false;
  }
  return true;
}

std::vector<MicroTable*> usable_tables(std::vector<MicroTable>& tables) {
  std::vector<MicroTable*> usable;
  for (MicroTable& table : tables) {
    if (table.is_usable()) usable.push_back(&table);
  }
  return usable;
}

}  // namespace

void drop_reprinted_events(std::vector<MicroTable>& tables, Doubts& doubts) {
  const auto is_same = [](const Event& a, const Event& b) { return a.is_same_as(b); };
  bool dropped = false;
  for (std::size_t i = tables.size(); i-- > 1;) {
    const Events& before = tables[i - 1].events;
    Events& events = tables[i].events;
    if (before.empty() || events.size() <= before.size()) continue;
    if (!std::equal(before.begin(), before.end(), events.begin(), is_same)) continue;
    if (!has_same_tag(events[before.size()], events[0])) continue;
    events.erase(events.begin(), events.begin() + static_cast<std::ptrdiff_t>(before.size()));
    dropped = true;
  }
  if (!dropped) return;
  doubts.guessed(
      "tables reprint the events of those before, as ClearEvents() was not called; each event is "
      "counted once");
}

void subtract_earlier_sums(std::vector<MicroTable>& tables, Doubts& doubts) {
  const std::vector<MicroTable*> usable = usable_tables(tables);
  if (usable.size() < 2 || !sums_grow_evenly(usable)) return;
  if (usable.size() == 2) {
    return doubts.guessed(
        "the second table has twice the time of the first, and is read as a run of its own; if it "
        "includes the first, call ClearEvents() after each");
  }
  for (std::size_t k = usable.size(); k-- > 1;) {
    Events& events = usable[k]->events;
    for (std::size_t i = 0; i != events.size(); ++i) {
      events[i].time -= usable[k - 1]->events[i].time;
    }
  }
  doubts.guessed(
      "each table includes the sums of the one before, as ClearEvents() was not called; each run "
      "is counted once");
}

void find_short_runs(std::vector<MicroTable>& tables, bool has_indices) {
  const std::vector<MicroTable*> usable = usable_tables(tables);
  std::map<Tags, std::size_t> counts;
  for (const MicroTable* table : usable) ++counts[invariant_tags(table->events)];
  if (counts.size() < 2) return;
  const auto& [usual, usual_count] = commonest_of(counts);
  for (MicroTable* table : usable) {
    const Tags tags = invariant_tags(table->events);
    // A shorter series that comes about as often is another model's.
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
  // differ by this factor.
  constexpr std::uint64_t far_more = 100;
  constexpr std::uint64_t negative_ticks = std::uint64_t{1} << 31U;
  for (MicroTable* table : usable) {
    const std::uint64_t total = sum_of(table->events);
    if (table->units_per_second != usable.front()->units_per_second) {
      table->fault = "of it and the first table, one has ticks and the other times";
    } else if (total == 0 && totals.back() >= far_more) {
      table->fault = "all its ticks are zero, and those of other runs are not";
    } else if (table->units_per_second == 0 && total >= negative_ticks &&
               total / far_more > totals[(totals.size() - 1) / 2]) {
      table->fault =
          "it has far more ticks than the other runs, as when a counter of fewer than 32 bits "
          "wraps";
    }
  }
}

}  // namespace profwire::tool::logs
