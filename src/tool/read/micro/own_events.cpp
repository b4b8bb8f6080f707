// Gathers the runs, and places the events that are not ops: before the runs as set-up, in a run as
// its steps, or inside one of its ops.
#include <algorithm>
#include <cstddef>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

using TagSet = std::set<std::string_view>;

template <class Item, class Predicate>
void remove_where(std::vector<Item>& items, Predicate holds) {
  items.erase(std::remove_if(items.begin(), items.end(), holds), items.end());
}

Events::iterator first_op(Events& run) { return std::find_if(run.begin(), run.end(), is_op); }
std::string lines_of_run(const Events& run) { return log_lines(run.front().line, run.back().line); }

// Of the events between two runs, the later run has those from the start of its table on, or else
// those from the tag with which the log starts.
void split_into_runs(Printout& printout) {
  std::vector<Events>& runs = printout.runs;
  const bool is_marked = printout.is_all_marked();
  TagSet leading;
  const auto start_run = [&](std::size_t table_line) {
    Events& last = runs.back();
    const auto between = after_last_op(last);
    const auto leads = [&](const Event& event) { return leading.count(event.tag) != 0; };
    auto start = std::find_if(between, last.end(), [&](const Event& event) {
      return event.starts_table && (leads(event) || event.line >= table_line);
    });
    if (start == last.end() && (!is_marked || between[-1].line >= table_line)) {
      start = std::find_if(between, last.end(), leads);
    }
    Events next(start, last.end());
    last.erase(start, last.end());
    runs.push_back(std::move(next));
  };
  runs.emplace_back();
  bool has_started = false;
  for (Table& table : printout.form.tables) {
    table.events.front().starts_table = true;
    const bool is_a_marked_run = table.is_marked && has_an_op(table);
    for (Event event : std::exchange(table.events, {})) {
      event.is_in_marked_run = is_a_marked_run;
      if (event.starts_run && has_started) start_run(table.is_marked ? table.first_line : SIZE_MAX);
      has_started |= event.is_op;
      if (!has_started) leading.insert(event.tag);
      runs.back().push_back(event);
    }
  }
  start_run(SIZE_MAX);
  if (!runs.back().empty()) {
    printout.losses.push_back("leaving out " + lines_of_run(runs.back()) + " as no whole run");
  }
  runs.pop_back();
}

// Where several models ran, a run is one round of them, and ends with the model that comes last.
std::string join_rounds(Printout& printout) {
  std::vector<std::uint32_t> order;
  for (Events& run : printout.runs) {
    const std::uint32_t model = first_op(run)->model;
    if (std::count(order.begin(), order.end(), model) == 0) order.push_back(model);
  }
  if (order.size() < 2) return {};
  std::vector<Events> rounds(1);
  std::vector<std::uint32_t> models;
  std::vector<std::uint32_t> first_models;
  for (Events& run : printout.runs) {
    models.push_back(first_op(run)->model);
    rounds.back().insert(rounds.back().end(), run.begin(), run.end());
    if (models.back() != order.back()) continue;
    if (first_models.empty()) first_models = models;
    if (std::exchange(models, {}) != first_models) {
      return "the models do not take turns in the same way at " + lines_of_run(rounds.back()) +
             " as at " + lines_of_run(rounds.front()) +
             "; pick one table with --dump N, or cut the log to whole rounds or to one model";
    }
    rounds.emplace_back();
  }
  if (!models.empty()) {
    printout.losses.push_back("leaving out " + lines_of_run(rounds.back()) + " as no whole round");
  }
  rounds.pop_back();
  printout.runs = std::move(rounds);
  return {};
}

// The number of runs in which each tag that is no op stands.
std::map<std::string_view, std::size_t> count_runs_by_tag(const std::vector<Events>& runs) {
  std::map<std::string_view, std::size_t> counts;
  for (const Events& run : runs) {
    TagSet tags;
    for (const Event& event : run) {
      if (!event.is_op && tags.insert(event.tag).second) ++counts[event.tag];
    }
  }
  return counts;
}

// Set-up is what stands before the first run's ops, and never again. With only one run, it
// is what was printed apart from the ops.
std::string take_set_up(Printout& printout) {
  Events& first = printout.runs.front();
  auto end = first_op(first);
  if (printout.runs.size() == 1) {
    while (end != first.begin() && !end->starts_table) --end;
    if (end != first.begin() && names_invoke(end[-1].tag)) --end;
    if (end == first.begin() || (printout.request.runs && !printout.is_all_marked())) return {};
    if (!printout.has_models() && !printout.form.tables.back().is_marked) {
      return detail::quoted_excerpt(first.front().tag) + " at " + log_line(first.front().line) +
             " may be set-up or a part of the run; give the model with --model FILE, or count it "
             "in with --runs 1";
    }
    if (!printout.form.tables.back().is_marked) {
      printout.reading.notes.push_back(
          detail::quoted_excerpt(first.front().tag) +
          " stands apart from the only run, and is read as set-up; --runs 1 counts it in");
    }
  }
  TagSet tags;
  for (auto event = first.begin(); event != end; ++event) tags.insert(event->tag);
  if (printout.runs.size() > 1) {
    for (const auto& [tag, count] : count_runs_by_tag(printout.runs)) {
      if (count > 1) tags.erase(tag);
    }
  }
  const auto kept = std::stable_partition(first.begin(), first_op(first), [&](const Event& event) {
    return tags.count(event.tag) != 0;
  });
  printout.set_up.insert(printout.set_up.end(), first.begin(), kept);
  first.erase(first.begin(), kept);
  return {};
}

// The program's code does not run between two ops of an Invoke(), so an event there is a kernel's.
void place_inside_ops(Printout& printout) {
  TagSet inner;
  std::size_t strays = 0;
  for (Events& run : printout.runs) {
    const Event* outer = nullptr;
    for (auto event = first_op(run); event != run.end();) {
      if (event->list == 0) outer = &*event;
      const auto next = std::find_if(++event, run.end(), is_op);
      const bool is_between = next != run.end() && !next->starts_run;
      for (; event != next; ++event) {
        if (is_between) inner.insert(event->tag);
        if (inner.count(event->tag) == 0 || outer == nullptr) continue;
        event->is_left_out = event->time > outer->time;
        if (event->is_left_out) ++strays;
        event->list = printout.number_of({Role::nested_events, row_name(*outer)});
      }
    }
    remove_where(run, [](const Event& event) { return event.is_left_out; });
  }
  if (strays == 0) return;
  printout.reading.profile.warnings.push_back(
      "leaving out " + detail::counted(strays, "event") +
      " among the model's ops, too long to have run inside one");
}

// Only a marked table shows that an event belongs to a run. Elsewhere, one that only some runs have
// may have lost lines, or be no step of a run at all.
void doubt_irregular_events(Printout& printout) {
  const auto counts = count_runs_by_tag(printout.runs);
  const std::size_t runs = printout.runs.size();
  TagSet doubted;
  for (Events& run : printout.runs) {
    remove_where(run, [&](const Event& event) {
      if (event.is_op || event.is_in_marked_run || event.list != 0) return false;
      const std::size_t count = counts.at(event.tag);
      const bool is_rare = count * 2 < runs;
      if (count != runs && doubted.insert(event.tag).second) {
        printout.losses.push_back(detail::quoted_excerpt(event.tag) + " is in only " +
                                  std::to_string(count) + " of " + detail::counted(runs, "run") +
                                  (is_rare ? ", and is left out" : ", so a line may be lost"));
      }
      return is_rare;
    });
  }
}

}  // namespace

std::string gather_runs(Printout& printout) {
  split_into_runs(printout);
  remove_where(printout.runs, [](Events& run) { return first_op(run)->is_left_out; });
  if (std::string error = join_rounds(printout); !error.empty()) return error;
  if (std::string error = take_set_up(printout); !error.empty()) return error;
  if (printout.has_models()) place_inside_ops(printout);
  doubt_irregular_events(printout);
  return place_outer_events(printout);
}

}  // namespace profwire::tool::micro
