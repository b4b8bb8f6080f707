// Holds tables against what the log itself says of them: its totals, and the tables before them.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "tool/read/micro/forms.hpp"

namespace profwire::tool::micro {
namespace {

// Returns how many tables from `first` on add up to the total, or 0. Tables with headers stand
// alone.
template <class Iterator>
std::ptrdiff_t count_adding_up(Iterator first, Iterator last, const Total& total) {
  std::uint32_t sum = 0;
  std::ptrdiff_t count = 0;
  for (Iterator table = first; table != last && !table->has_total; ++table) {
    if (table != first && table->is_marked) break;
    sum += device_sum(table->events);
    // A later table of zeros may belong to the total as well.
    if (sum == total.ticks) count = table - first + 1;
  }
  return count;
}

// Moves the events of the tables into the first, and returns it. The others are left with no lines.
Table& join(Tables::iterator first, Tables::iterator last) {
  for (auto table = first + 1; table != last; ++table) {
    first->events.insert(first->events.end(), table->events.begin(), table->events.end());
    first->last_line = std::exchange(table->last_line, 0);
    table->events = {};
    table->has_total = true;
  }
  first->is_marked = true;
  return *first;
}

// Whether `later` has all of `earlier`, and then another run.
bool extends(const Events& later, const Events& earlier) {
  const auto op = find_where(earlier, is_op);
  if (earlier.empty() || later.size() <= earlier.size()) return false;
  const std::string_view first = (op == earlier.end() ? earlier.front() : *op).tag;
  const auto [end, rest] =
      std::mismatch(earlier.begin(), earlier.end(), later.begin(), is_same_event);
  const auto starts_again = [&](const Event& event) { return event.tag == first; };
  return end == earlier.end() && std::any_of(rest, later.end(), starts_again);
}

// Whether the events are two runs whose times differ. On an emulator all runs can be equal to the
// tick, so that equal times show nothing.
bool has_a_distinct_second_run(const Events& events, std::size_t size) {
  const auto is_steady = [](const Event& a, const Event& b) {
    return std::max(a.time, b.time) - std::min(a.time, b.time) <= a.time / 100 + jitter;
  };
  const auto half = events.begin() + static_cast<std::ptrdiff_t>(size);
  return events.size() == 2 * size && !std::equal(half, events.end(), events.begin(), is_steady);
}

// Whether there are several tables, of which the Nth has N times the first one's time.
bool grow_by_a_run(const Tables& tables) {
  const auto grows = [](auto& a, auto& b) { return a.tag == b.tag && a.time <= b.time; };
  for (std::size_t i = 1; i < tables.size(); ++i) {
    const Events& before = tables[i - 1].events;
    const Events& now = tables[i].events;
    const std::uint32_t step = device_sum(now) - device_sum(before);
    if (step == 0 || !are_alike(step, device_sum(tables.front().events))) return false;
    if (!std::equal(before.begin(), before.end(), now.begin(), now.end(), grows)) return false;
  }
  return tables.size() > 1;
}

}  // namespace

std::uint32_t device_sum(const Events& events) {
  std::uint64_t sum = 0;
  for (const Event& event : events) sum += event.never_ended ? UINT32_MAX : event.time;
  return static_cast<std::uint32_t>(sum);
}

void hold_against_totals(Form& form, const std::vector<Total>& others) {
  Tables& tables = form.tables;
  if (tables.empty() || tables.front().nanoseconds != 0) return;
  const std::vector<Total>& totals = form.totals.empty() ? others : form.totals;
  const auto first_after = [&](std::size_t line) {
    const auto is_before = [&](const Table& table) { return table.first_line < line; };
    return std::partition_point(tables.begin(), tables.end(), is_before);
  };
  for (std::size_t i = 0; i != totals.size(); ++i) {
    const Total& total = totals[i];
    const auto at = first_after(total.line);
    const auto start = total.of == Total::lines_after ? at
                       : i == 0                       ? tables.begin()
                                                      : first_after(totals[i - 1].line);
    const auto end = total.of == Total::lines_before ? at
                     : i + 1 == totals.size()        ? tables.end()
                                                     : first_after(totals[i + 1].line);
    using Backwards = Tables::reverse_iterator;
    if (const auto count = count_adding_up(Backwards(at), Backwards(start), total)) {
      join(at - count, at).has_total = true;
      continue;
    }
    if (const auto count = count_adding_up(at, end, total)) {
      join(at, at + count).has_total = true;
      at->is_one_run = total.of == Total::lines_after;
      continue;
    }
    const auto last = total.of == Total::lines_after ? end : at;
    const auto first = std::find_if(start, last, [](const Table& t) { return !t.has_total; });
    std::uint64_t sum = 0;
    for (auto table = first; table != last; ++table) sum += device_sum(table->events);
    // A table of tags may be of other runs than the many before it.
    const bool is_of_others =
        total.of == Total::either &&
        (first == last || sum / 3 * 2 > total.ticks || (form.has_headers && last - first > 1));
    if (is_of_others) continue;
    if (first == last) {
      form.flaws.push_back("the ops of " + log_line(total.line) + " are missing");
      continue;
    }
    join(first, last).damage = "its events add up to " + std::to_string(sum) + ", and not to the " +
                               std::to_string(total.ticks) + " of " + log_line(total.line);
  }
  erase_where(tables, [](const Table& table) { return table.last_line == 0; });
}

bool drop_reprinted_events(Form& form) {
  Tables& tables = form.tables;
  if (form.is_per_tag) {
    if (!grow_by_a_run(tables)) return false;
    if (tables.size() == 2) {
      tables.back().damage =
          "it has twice the time of the first, and so may include it; call ClearEvents() after "
          "each table";
      return false;
    }
    for (std::size_t i = tables.size() - 1; i != 0; --i) {
      for (std::size_t row = 0; row != tables[i].events.size(); ++row) {
        tables[i].events[row].time -= tables[i - 1].events[row].time;
      }
    }
    return true;
  }
  std::vector<std::size_t> reprinted(tables.size());
  std::size_t count = 0;
  bool streams = false;
  for (std::size_t i = 1; i < tables.size(); ++i) {
    if (!extends(tables[i].events, tables[i - 1].events)) continue;
    reprinted[i] = tables[i - 1].events.size();
    streams |= may_end_a_run(tables[i - 1].events.back().tag);
    ++count;
  }
  // Any line can part the lines of Log(), and a streaming model's run extends its short ones.
  // There, all tables must show it.
  const bool is_plain =
      count + 1 >= count_where(tables, has_an_op) &&
      (count > 1 || has_a_distinct_second_run(tables.back().events, reprinted.back()));
  if (count == 0 || ((streams || !form.has_headers) && !is_plain)) return false;
  for (std::size_t i = 1; i != tables.size(); ++i) {
    Events& events = tables[i].events;
    events.erase(events.begin(), events.begin() + static_cast<std::ptrdiff_t>(reprinted[i]));
  }
  return true;
}

// The runs are then 1, 1 2, 1 2 3.
bool drop_reprinted_runs(std::vector<Events>& runs) {
  std::size_t count = 0;
  while (count * (count + 1) / 2 < runs.size()) ++count;
  if (count < 3 || count * (count + 1) / 2 != runs.size()) return false;
  const auto is_same = [](const Events& a, const Events& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), is_same_event);
  };
  const auto last = runs.end() - static_cast<std::ptrdiff_t>(count);
  auto print = runs.begin();
  for (std::ptrdiff_t size = 1; print != last; print += size++) {
    if (!std::equal(print, print + size, last, is_same)) return false;
  }
  if (is_same(last[0], last[1])) return false;  // as on an emulator, where that shows nothing
  runs.erase(runs.begin(), last);
  return true;
}

}  // namespace profwire::tool::micro
