#include "tool/logs/micro/runs.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/logs/lines.hpp"
#include "tool/logs/micro/nesting.hpp"
#include "tool/logs/micro/repeats.hpp"
#include "tool/logs/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

using Tags = std::vector<std::string_view>;

template <class Predicate>
bool all_tags(const Table& table, Predicate holds) {
  return !table.events.empty() && std::all_of(table.events.begin(),
                                              table.events.end(),
                                              [&](const Event& event) { return holds(event.tag); });
}

template <class Predicate>
void move_events(Table& table, Events& to, Predicate moves) {
  Events& events = table.events;
  const auto moved = std::stable_partition(events.begin(), events.end(), [&](const Event& event) {
    return !moves(event);
  });
  if (moved == events.begin() && !events.empty()) table.is_run = false;
  std::move(moved, events.end(), std::back_inserter(to));
  events.erase(moved, events.end());
}

bool is_no_op(const std::string& tag) { return !looks_like_an_op(tag); }

// A program's own events that come once, before the first op, are set-up if their names say so or
// if the ops come again without them.
void take_leading_set_up(std::vector<Table>& tables, Events& set_up, Doubts& doubts) {
  std::map<std::string, std::size_t> counts;
  const Event* first_op = nullptr;
  const Event* last_op = nullptr;
  for (const Table& table : tables) {
    for (const Event& event : table.events) {
      ++counts[event.tag];
      if (is_no_op(event.tag)) continue;
      if (first_op == nullptr) first_op = &event;
      last_op = &event;
    }
  }
  if (first_op == nullptr) return;
  const std::size_t end = first_op->line;
  const bool has_several_runs = counts[first_op->tag] > 1 && counts[last_op->tag] > 1 &&
                                counts.size() > 1 &&
                                std::all_of(counts.begin(), counts.end(), [](const auto& tag) {
                                  return is_no_op(tag.first) || tag.second > 1;
                                });
  const std::size_t before = set_up.size();
  for (Table& table : tables) {
    if (table.first_line > end) break;
    const bool stands_apart = has_several_runs && table.last_line < end;
    move_events(table, set_up, [&](const Event& event) {
      return event.line < end && counts[event.tag] == 1 &&
             (names_set_up(event.tag) || stands_apart);
    });
  }
  if (set_up.size() == before) return;
  doubts.guessed(detail::quoted_excerpt(set_up[before].tag) + " at " +
                 log_line(set_up[before].line) +
                 " is read as initialization, and not as a part of the first run");
}

bool is_subsequence(const Tags& part, const Tags& whole) {
  auto next = part.begin();
  for (const std::string_view tag : whole) {
    if (next != part.end() && *next == tag) ++next;
  }
  return next == part.end();
}

bool has_a_caller(const Table& table) {
  return std::any_of(table.events.begin(), table.events.end(), [](const Event& event) {
    return calls_a_subgraph(event.tag);
  });
}

// With control flow only the outer ops are the same in each run.
Tags fixed_tags(const Table& table) {
  if (has_a_caller(table)) return outer_tags(table.events);
  Tags tags;
  for (const Event& event : table.events) tags.push_back(event.tag);
  return tags;
}

// A program's event around the ops that follow it would count them twice, and only its name tells.
bool may_enclose_the_ops(const Table& run) {
  const Event& first = run.events.front();
  const std::uint64_t rest = sum_of(run.events) - first.time;
  constexpr std::uint64_t overhead_is_one_in = 10;
  return run.events.size() > 2 && is_no_op(first.tag) && !may_have_inner_events(first) &&
         looks_like_an_op(run.events[1].tag) && rest <= first.time &&
         first.time - rest <= first.time / overhead_is_one_in;
}

}  // namespace

Asides take_asides(std::vector<Table>& tables, Doubts& doubts) {
  const auto first_marked = std::find_if(tables.begin(), tables.end(), [](const Table& table) {
    return table.is_marked;
  });
  const auto any = [](const Event& /*event*/) { return true; };
  Asides asides;
  for (Table& table : tables) {
    const bool is_beside_marked_runs = first_marked != tables.end() && !table.is_marked;
    if (tables.size() > 1 &&
        all_tags(table, [](const std::string& tag) { return starts_with(tag, "Decompress"); })) {
      move_events(table, asides.decompression, any);
    } else if (all_tags(table, names_set_up) ||
               (is_beside_marked_runs && all_tags(table, is_no_op))) {
      move_events(table, asides.set_up, any);
    } else {
      move_events(table, asides.decompression, [](const Event& event) {
        return names_decompression(event.tag);
      });
    }
  }
  take_leading_set_up(tables, asides.set_up, doubts);
  return asides;
}

void drop_reprinted_events(std::vector<Table>& tables, Doubts& doubts) {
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

void find_short_runs(std::vector<Table>& tables) {
  std::map<Tags, std::size_t> counts;
  const Table* first = nullptr;
  for (Table& table : tables) {
    if (!table.is_usable()) continue;
    if (first == nullptr) first = &table;
    if (table.units_per_second != first->units_per_second) {
      table.fault = "of it and the first table, one has ticks and the other times";
    } else {
      ++counts[fixed_tags(table)];
    }
  }
  if (counts.size() < 2) return;
  const auto is_rarer = [](const auto& a, const auto& b) {
    return std::pair(a.second, a.first.size()) < std::pair(b.second, b.first.size());
  };
  const Tags& usual = std::max_element(counts.begin(), counts.end(), is_rarer)->first;
  for (Table& table : tables) {
    if (!table.is_usable()) continue;
    const Tags tags = fixed_tags(table);
    if (tags.size() >= usual.size()) continue;
    const bool is_start = std::equal(tags.begin(), tags.end(), usual.begin());
    if (is_start && &table == &tables.back()) {
      table.fault = "it is cut off: the log ends in the middle of it";
    } else if (!has_a_caller(table) &&
               (is_start || (2 * tags.size() >= usual.size() && is_subsequence(tags, usual)))) {
      table.fault = "it lacks ops that the other runs have, as if lines were lost or damaged";
    }
  }
}

void doubt_odd_runs(const std::vector<Table>& runs, Doubts& doubts) {
  const Tags tags = fixed_tags(runs.front());
  if (std::any_of(runs.begin(), runs.end(), [&](const Table& run) {
        return fixed_tags(run) != tags;
      })) {
    doubts.guessed("the runs differ in their ops; each op's time is spread over all runs");
  }
  const Events& events = runs.front().events;
  if (std::all_of(runs.begin(), runs.end(), may_enclose_the_ops)) {
    doubts.guessed(
        detail::quoted_excerpt(events.front().tag) +
        " takes about as long as the ops after it, and is added to them; if it is around "
        "them, put Invoke in its tag");
  }
}

void doubt_joined_runs(const std::vector<Table>& runs, Doubts& doubts) {
  // A model may be a few alike layers, but is seldom a longer series of ops twice over.
  constexpr std::size_t most_alike_layers = 3;
  constexpr std::size_t longest_layer = 2;
  const Events& events = runs.front().events;
  const std::size_t period = period_of_tags(events);
  const std::size_t repeats = events.size() % period == 0 ? events.size() / period : 1;
  if (repeats == 1 ||
      (period <= longest_layer && (repeats <= most_alike_layers || runs.size() > 1)))
    return;
  doubts.guessed(
      "the table repeats " + detail::counted(period, "op") + " " +
      detail::counted(repeats, "time") +
      " and is read as one run; if it is several, print a table and call ClearEvents() after each");
}

}  // namespace profwire::tool::logs
