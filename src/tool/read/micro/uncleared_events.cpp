#include "tool/read/micro/uncleared_events.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "tool/read/micro/repeats.hpp"

namespace profwire::tool::logs {
namespace {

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

}  // namespace profwire::tool::logs
