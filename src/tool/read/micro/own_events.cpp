// Gathers the runs, and places the events that are not ops: before the runs as set-up, in a run as
// its steps, inside one of its ops, or around them.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

using TagSet = std::set<std::string_view>;

// Of the events between two runs, each run has those in its marked table. The later run also has
// those from a tag with which the log starts.
void split_into_runs(Printout& printout) {
  Events run;
  TagSet leading;
  const auto end_run = [&](std::size_t next_table) {
    const auto between = after_last_op(run);
    const auto next = std::find_if(between, run.end(), [&](const Event& event) {
      const bool table_tells = event.marked_table != 0 && between[-1].marked_table != next_table;
      return table_tells ? event.marked_table == next_table : leading.count(event.tag) != 0;
    });
    printout.runs.emplace_back(run.begin(), next);
    run = Events(next, run.end());
  };
  bool has_started = false;
  for (Table& table : printout.tables) {
    table.events.front().starts_table = true;
    const std::size_t marked_table = table.is_marked && has_an_op(table) ? table.first_line : 0;
    for (const Event& event : std::exchange(table.events, {})) {
      if (event.starts_run && has_started) end_run(marked_table);
      has_started |= event.is_op;
      if (!has_started) leading.insert(event.tag);
      run.emplace_back(event).marked_table = marked_table;
    }
  }
  end_run(0);
  if (!run.empty()) printout.lose(lines_of(run) + " as no whole run");
  erase_where(printout.runs, [](Events& each) { return first_op(each)->is_left_out; });
}

// Where several models ran, a run is one round of them, and ends with the model that comes last.
std::string join_rounds(Printout& printout) {
  std::set<std::size_t> seen;
  std::size_t last_model = 0;
  for (Events& run : printout.runs) {
    if (seen.insert(first_op(run)->model).second) last_model = first_op(run)->model;
  }
  Events round;
  std::vector<std::size_t> models;
  std::vector<std::size_t> first_models;
  for (Events& run : std::exchange(printout.runs, {})) {
    models.push_back(first_op(run)->model);
    round.insert(round.end(), run.begin(), run.end());
    run = Events();
    if (models.back() != last_model) continue;
    if (first_models.empty()) first_models = models;
    if (std::exchange(models, {}) != first_models) {
      return "the models do not take turns at " + lines_of(round) +
             " as they do at first; pick one table with --dump N, or cut the log to whole rounds";
    }
    printout.runs.push_back(std::exchange(round, {}));
  }
  if (!round.empty()) printout.lose(lines_of(round) + " as no whole round");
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
    if (!printout.tables.back().is_marked) {
      const std::string doubt = tag_at_line(first.front()) +
                                " may be set-up or a part of the run, which --runs 1 makes it";
      if (!printout.has_models()) return doubt + "; with --model FILE it is set-up";
      printout.reading.notes.push_back(doubt + "; it is read as set-up");
    }
  }
  const auto counts = count_runs_by_tag(printout.runs);
  const auto is_once = [&](const Event& event) { return counts.at(event.tag) == 1; };
  end = std::stable_partition(first.begin(), end, is_once);
  printout.set_up.insert(printout.set_up.end(), first.begin(), end);
  first.erase(first.begin(), end);
  return {};
}

// The program's code does not run between two ops of an Invoke(), so an event there is a kernel's.
void place_inside_ops(Printout& printout) {
  TagSet inner;
  for (Events& run : printout.runs) {
    const Event* outer = nullptr;
    for (auto event = first_op(run); event != run.end();) {
      if (event->list == 0) outer = &*event;
      const auto next = std::find_if(++event, run.end(), is_op);
      for (; event != next; ++event) {
        if (next != run.end() && !next->starts_run) inner.insert(event->tag);
        if (inner.count(event->tag) == 0 || outer == nullptr) continue;
        event->list = printout.number_of({Role::nested_events, row_name(*outer), {}, 0});
        if (event->time <= outer->time) continue;
        printout.losses.push_back(tag_at_line(*event) + " is too long to have run inside an op");
      }
    }
  }
}

// Only a marked table shows that an event belongs to a run. Elsewhere, one that only some runs have
// may have lost lines, or be no step of a run at all.
void doubt_irregular_events(Printout& printout) {
  const auto counts = count_runs_by_tag(printout.runs);
  const std::size_t runs = printout.runs.size();
  TagSet doubted;
  for (Events& run : printout.runs) {
    erase_where(run, [&](const Event& event) {
      if (event.is_op || event.marked_table != 0 || event.list != 0) return false;
      const std::size_t count = counts.at(event.tag);
      const bool is_rare = count * 2 < runs;
      if (count != runs && doubted.insert(event.tag).second) {
        printout.losses.push_back(quoted_excerpt(event.tag) + " is in only " +
                                  std::to_string(count) + " of " + counted(runs, "run") +
                                  (is_rare ? ", and is left out" : ", so a line may be lost"));
      }
      return is_rare;
    });
  }
}

// For each of the program's tags, whether its time would always let it include others.
using Suspects = std::map<std::string_view, bool>;

bool is_named(const Printout& printout, std::string_view tag) {
  return has_any(printout.request.around, [&](const std::string& each) { return each == tag; });
}

std::uint64_t top_level_time(Events::iterator first, Events::iterator last) {
  std::uint64_t time = 0;
  for (; first != last; ++first) time += first->list == 0 ? first->time : 0;
  return time;
}

// The most that an event can be around. The profiler lists events by their start, so these are the
// events that follow it.
struct Content {
  Events::iterator end;
  std::uint64_t time = 0;
  bool has_ops = false;
};

Content content_of(Events::iterator event, Events& run) {
  Content content{event + 1};
  while (content.end != run.end()) {
    // The ops of one Invoke() are inside it together, or not at all.
    const bool is_invoke = content.end->is_op;
    auto next = content.end + 1;
    for (auto op = next; is_invoke && op != run.end() && !op->starts_run; ++op) {
      if (op->is_op) next = op + 1;
    }
    const std::uint64_t time = content.time + top_level_time(content.end, next);
    if (time > event->time) break;
    content = {next, time, content.has_ops || is_invoke};
  }
  return content;
}

// A program may print its own total after the ops, in the profiler's words. Returns the ops' time.
std::uint64_t drop_totals(const Printout& printout, Events& run) {
  constexpr std::uint64_t least_sum = 100;  // smaller times are often equal by chance
  const auto end = after_last_op(run);
  const std::uint64_t of_ops = top_level_time(first_op(run), end);
  const bool is_a_telling_sum = end - first_op(run) > 1 && of_ops > least_sum;
  const auto is_total = [&](const Event& event) {
    return event.list == 0 &&
           (names_invoke(event.tag) || (is_a_telling_sum && event.time == of_ops) ||
            (is_named(printout, event.tag) && event.time >= of_ops && of_ops > jitter));
  };
  run.erase(std::remove_if(end, run.end(), is_total), run.end());
  return of_ops;
}

// Goes backwards, so that an event inside another has its own content first.
std::string place_holders(Printout& printout, Events& run, Suspects& suspects) {
  constexpr std::ptrdiff_t most_depth = 100;
  const std::uint64_t of_ops = drop_totals(printout, run);
  const auto end_of_ops = after_last_op(run);
  std::uint64_t before = top_level_time(run.begin(), run.end());
  std::ptrdiff_t work_left = most_depth * (run.end() - run.begin());
  bool is_among_ops = false;
  for (auto event = run.end(); event != run.begin();) {
    if ((--event)->is_op) is_among_ops = !event->starts_run;
    if (event->is_op || is_among_ops || event->list != 0 || event->time == 0) continue;
    before -= event->time;
    const Content content = content_of(event, run);
    work_left -= content.end - event;
    if (work_left < 0) return "the events from " + log_line(event->line) + " on nest too deeply";
    if (!is_named(printout, event->tag) && !names_invoke(event->tag)) {
      const bool may_be_a_total =
          event >= end_of_ops && event->time >= of_ops && of_ops > jitter &&
          (are_alike(event->time, of_ops) || are_alike(event->time, before));
      // Without the model it may be a custom op, and is added if that is wrong by 1% at most.
      const bool may_hold_ops =
          content.has_ops && (printout.has_models() || event->time < 100 * content.time);
      suspects.try_emplace(event->tag, true).first->second &=
          may_be_a_total || may_hold_ops || event->time < 2 * content.time;
      continue;
    }
    if (names_invoke(event->tag) ? !content.has_ops : content.end == event + 1) {
      return tag_at_line(*event) +
             " should be around the events that follow it, and is shorter than they are";
    }
    if (!printout.is_per_tag) event->index = 0;
    const std::size_t list = printout.number_of({Role::nested_events, row_name(*event), {}, 0});
    for (auto inner = event + 1; inner != content.end; ++inner) {
      if (inner->list == 0) inner->list = list;
    }
  }
  return {};
}

// A program's event may be around others, which then must not be added to it. The log does not mark
// that, so the event must be `Invoke`, or be named by --around. Any other is asked about if, in
// each run, the ops after it would fit in it, other events after it would fill over half of it, or
// it follows the ops and is about as long as they are. A step that is shorter than the ops after it
// therefore needs no flag.
std::string place_outer_events(Printout& printout) {
  Suspects suspects;
  // In a diff, only one log may have the event that is named.
  bool is_settled = is_named(printout, "none");
  for (Events& run : printout.runs) {
    for (const Event& event : run) is_settled |= !event.is_op && is_named(printout, event.tag);
    if (std::string error = place_holders(printout, run, suspects); !error.empty()) return error;
  }
  std::vector<std::string> unsure;
  for (const auto& [tag, fits] : suspects) {
    if (fits) unsure.push_back(quoted_excerpt(tag));
  }
  if (is_settled || unsure.empty()) return {};
  return list_in_words(unsure) +
         " may include the time of the events beside it, or add to it, and the log does not say "
         "which; give --around TAG for each that includes others, or --around none" +
         (printout.has_models() ? "" : ", or for a custom op the model with --model FILE");
}

}  // namespace

std::string gather_runs(Printout& printout) {
  split_into_runs(printout);
  if (std::string error = join_rounds(printout); !error.empty()) return error;
  if (std::string error = take_set_up(printout); !error.empty()) return error;
  if (printout.has_models()) place_inside_ops(printout);
  doubt_irregular_events(printout);
  return place_outer_events(printout);
}

}  // namespace profwire::tool::micro
