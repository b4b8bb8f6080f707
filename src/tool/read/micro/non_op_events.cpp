#include "tool/read/micro/non_op_events.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/micro/nesting.hpp"
#include "tool/read/micro/repeats.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

template <class Predicate>
bool all_tags(const MicroTable& table, Predicate holds) {
  const auto has_such_a_tag = [&](const Event& event) { return holds(event.tag); };
  return !table.events.empty() &&
         std::all_of(table.events.begin(), table.events.end(), has_such_a_tag);
}

template <class Predicate>
void move_events(MicroTable& table, Events& to, Predicate moves) {
  Events& events = table.events;
  const auto stays = [&](const Event& event) { return !moves(event); };
  const auto moved = std::stable_partition(events.begin(), events.end(), stays);
  if (moved == events.begin() && !events.empty()) table.is_run = false;
  std::move(moved, events.end(), std::back_inserter(to));
  events.erase(moved, events.end());
}

bool is_user_tag(std::string_view tag) { return !looks_like_an_op(tag); }
bool has_ops(const MicroTable& table) {
  return !table.events.empty() && !all_tags(table, is_user_tag);
}
bool any_event(const Event& /*event*/) { return true; }

// A vendor's kernel may use any tag that starts with "Decompress", such as `DecompressLut`. A table
// of only such tags is taken for decompression if ops came before it.
void take_guessed_decompression(std::vector<MicroTable>& tables, Events& decompression,
                                Doubts& doubts) {
  const auto may_decompress = [](std::string_view tag) { return starts_with(tag, "Decompress"); };
  bool is_first = true;
  for (auto table = std::find_if(tables.begin(), tables.end(), has_ops); table != tables.end();
       ++table) {
    if (!all_tags(*table, may_decompress)) continue;
    if (std::exchange(is_first, false)) {
      doubts.guessed(detail::quoted_excerpt(table->events.front().tag) +
                     " is taken to have run inside the ops before it");
    }
    move_events(*table, decompression, any_event);
  }
  std::stable_sort(decompression.begin(), decompression.end(), [](const Event& a, const Event& b) {
    return a.line < b.line;
  });
}

// Whether the first table of ops is repeated, by the next such table or within itself. Those ops
// are then a whole run, so the events before them are not part of one.
// Pre: some table has ops.
bool ops_come_again(const std::vector<MicroTable>& tables) {
  const auto first = std::find_if(tables.begin(), tables.end(), has_ops);
  const auto second = std::find_if(first + 1, tables.end(), has_ops);
  const Events& run = first->events;
  if (second != tables.end() && run.size() > 1 && second->events.size() == run.size() &&
      starts_with_tags_of(run, second->events)) {
    return true;
  }
  return distinct_tags(run) >= fewest_distinctive_tags && 2 * period_of_tags(run) <= run.size();
}

// Takes a user event for set-up if it is too rare to be a step of each run, and its name or its
// place says so:
//
//   LoadModel took 30000 ticks (30 ms).       comes once, in a block before the first op
//
//   CONV_2D took 1000 ticks (1 ms).
//
// An event that comes again can be set-up too, since the device may have been reset. It must then
// have a name such as `setup`, stand apart from the ops, and come in at most half of the runs.
void take_guessed_set_up(std::vector<MicroTable>& tables, Events& set_up, Doubts& doubts) {
  const auto first = std::find_if(tables.begin(), tables.end(), has_ops);
  if (first == tables.end()) return;
  const std::size_t first_op_line =
      std::find_if(first->events.begin(), first->events.end(), [](const Event& event) {
        return looks_like_an_op(event.tag);
      })->line;
  const auto tables_of_ops = static_cast<std::size_t>(std::count_if(first, tables.end(), has_ops));
  const bool has_several_runs = ops_come_again(tables);
  std::map<std::string, std::size_t> counts;
  for (const MicroTable& table : tables) {
    for (const Event& event : table.events) ++counts[event.tag];
  }

  const std::size_t before = set_up.size();
  for (MicroTable& table : tables) {
    const bool stands_apart = all_tags(table, is_user_tag);
    move_events(table, set_up, [&](const Event& event) {
      const std::size_t count = counts[event.tag];
      if (count == 1 && event.line < first_op_line) {
        return may_name_set_up(event.tag) ||
               (stands_apart && (has_several_runs || may_name_preparation(event.tag)));
      }
      return stands_apart && 2 * count <= tables_of_ops && may_name_set_up(event.tag);
    });
  }
  if (set_up.size() == before) return;
  doubts.guessed(detail::quoted_excerpt(set_up[before].tag) + " at " +
                 log_line(set_up[before].line) +
                 " is read as initialization, and not as a part of a run");
}

// Whether `event` is the time of the run whose ops are `before`. With a tag such as `Total` it may
// exceed their sum by some overhead. With any other tag it must equal the sum.
bool is_total_of(const Events& before, const Event& event) {
  if (!names_a_whole_run(event.tag)) return before.size() > 1 && event.time == sum_of(before);
  const std::vector<std::size_t> callers = find_callers(before);
  std::uint64_t time = 0;
  for (std::size_t i = 0; i != before.size(); ++i) {
    time += callers[i] == no_caller ? before[i].time : 0;
  }
  return event.time == sum_of(before) ||
         (event.time >= time && event.time - time <= most_overhead_of(event));
}

// A program may record its own time for a run as an event after the ops, which would double the
// run's time. If the first user event after the first ops is such a total, all events with its tag
// are dropped:
//
//   0,CONV_2D,900
//   1,SOFTMAX,100
//   2,Inference,1030
void drop_totals(std::vector<MicroTable>& tables, Doubts& doubts) {
  Events first_run;
  std::string tag;
  for (auto table = tables.begin(); table != tables.end() && tag.empty(); ++table) {
    if (has_ops(*table)) first_run.clear();
    for (const Event& event : table->events) {
      const bool is_user_event =
          !is_known_op(event.tag) && (is_user_tag(event.tag) || names_a_whole_run(event.tag));
      // A total before the ops is their caller, which nesting.hpp deals with.
      if (first_run.empty() && names_a_whole_run(event.tag)) return;
      if (!is_user_event) first_run.push_back(event);
      if (!is_user_event || first_run.empty()) continue;
      if (!has_a_known_op(first_run) || !is_total_of(first_run, event)) return;
      tag = event.tag;
      break;
    }
  }
  if (tag.empty()) return;
  Events totals;
  for (MicroTable& table : tables) {
    move_events(table, totals, [&](const Event& event) { return event.tag == tag; });
  }
  doubts.guessed(
      detail::quoted_excerpt(tag) +
      " takes as long as the ops before it, so it is read as their total, and is left out");
}

}  // namespace

NonOpEvents take_non_op_events(std::vector<MicroTable>& tables, Doubts& doubts) {
  const bool has_benchmark_totals = any_has_benchmark_total(tables);
  NonOpEvents non_op_events;
  for (MicroTable& table : tables) {
    move_events(table, non_op_events.decompression, [](const Event& event) {
      return names_decompression(event.tag);
    });
    move_events(table, non_op_events.set_up, [](const Event& event) {
      return names_set_up(event.tag);
    });
  }
  take_guessed_decompression(tables, non_op_events.decompression, doubts);
  for (MicroTable& table : tables) {
    // Where a benchmark's totals mark the runs, a table with neither a total nor ops is set-up.
    if (has_benchmark_totals && !table.has_benchmark_total && !has_ops(table)) {
      move_events(table, non_op_events.set_up, any_event);
    }
  }
  take_guessed_set_up(tables, non_op_events.set_up, doubts);
  drop_totals(tables, doubts);
  return non_op_events;
}

}  // namespace profwire::tool::logs
