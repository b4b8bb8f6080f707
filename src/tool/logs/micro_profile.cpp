#include "tool/logs/micro_profile.hpp"

#include <algorithm>
#include <functional>
#include <string_view>
#include <utility>

#include <profwire/firmware/detail/stream_profile.hpp>

#include "formats/common/phrases.hpp"
#include "tool/logs/lines.hpp"
#include "tool/logs/micro_runs.hpp"

namespace profwire::tool::logs {
namespace {

// Four times the events that TFLite Micro's profiler can hold.
constexpr std::size_t most_ops = 16384;
constexpr std::size_t deepest_call = 8;

bool is_usable(const Table& table) { return table.fault.empty() && !table.events.empty(); }

std::size_t usable_count(const std::vector<Table>& tables) {
  return static_cast<std::size_t>(std::count_if(tables.begin(), tables.end(), is_usable));
}

bool calls_subgraph(const Event& event) {
  return event.tag == "WHILE" || event.tag == "IF" || event.tag == "CALL_ONCE";
}

// A table is flat, though the ops that a WHILE calls are inside its time. Taking as its own those
// that follow it and fit in that time puts the total off by less than the WHILE's own overhead.
// Returns whether any event was nested.
bool record_run(const Table& run, detail::OpTable& ops, Capture& capture) {
  struct Caller {
    detail::OpIndex op;
    std::uint32_t ticks;
    std::uint32_t ticks_left;
  };
  std::vector<Caller> callers;
  const auto close_caller = [&] {
    ops.close(callers.back().op, callers.back().ticks);
    callers.pop_back();
  };
  bool nested = false;
  ops.begin_run();
  for (const Event& event : run.events) {
    if (!capture.has_positions) ops.begin_run();  // at one position, the tag alone tells ops apart
    const std::uint32_t ticks = event.never_ended() ? 0 : event.ticks;
    while (!callers.empty() && ticks > callers.back().ticks_left) close_caller();
    if (!callers.empty()) callers.back().ticks_left -= ticks;
    nested = nested || !callers.empty();

    const detail::OpIndex op = ops.open(event.tag.c_str());
    if (op != detail::no_op) ops[op].started = 0;
    if (event.never_ended() && op != detail::no_op) {
      // It keeps its position, so that the ops after it keep theirs, but adds nothing.
      const detail::OpSums before = ops[op].sums;
      ops.close(op, 0);
      ops[op].sums = before;
      ++capture.dropped_events;
    } else {
      callers.push_back({op, ticks, ticks});
      if (!capture.has_positions || !calls_subgraph(event) || callers.size() > deepest_call) {
        close_caller();
      }
    }
  }
  while (!callers.empty()) close_caller();
  return nested;
}

void record_runs(const std::vector<Table>& runs, Capture& capture) {
  std::size_t events = 0;
  for (const Table& run : runs) events += run.events.size();
  std::vector<detail::Op> storage(std::min(events, most_ops));
  detail::OpTable ops(storage.data(), static_cast<detail::OpIndex>(storage.size()));
  bool nested = false;
  for (const Table& run : runs) nested = record_run(run, ops, capture) || nested;

  if (nested) {
    capture.notes.emplace_back(
        "the log does not say which ops a WHILE, IF or CALL_ONCE called; those that follow one and "
        "fit in its time are taken for its own, and are not added to the total");
  }
  if (capture.dropped_events != 0) {
    capture.warnings.push_back("leaving out " + detail::counted(capture.dropped_events, "event") +
                               " that never ended (4294967295 ticks)");
  }
  if (ops.dropped() != 0) {
    capture.warnings.push_back("leaving out " + detail::counted(ops.dropped(), "event") +
                               " beyond the first " + detail::counted(most_ops, "op"));
  }
  capture.dropped_events += ops.dropped();
  capture.runs = runs.size();
  const auto append = [&capture](Bytes bytes) {
    capture.payload.append(bytes.begin(), bytes.end());
    return true;
  };
  const auto size = detail::ProfileStreamer(ops, 0, {}).send_to(append);
  if (!size.ok()) capture.error = size.status().message();
}

struct Form {
  const char* name;
  std::vector<Table>* tables;
};

// The forms repeat one another, so only the most telling one is read.
const Form& choose_form(const Form (&forms)[3], Capture& capture) {
  const auto* chosen = std::find_if(forms, std::end(forms), [](const Form& form) {
    return usable_count(*form.tables) != 0;
  });
  if (chosen == std::end(forms)) {
    return *std::find_if(forms, forms + 2, [](const Form& form) { return !form.tables->empty(); });
  }
  for (const Form& form : forms) {
    const bool has_more = form.tables->size() > chosen->tables->size();
    if (&form < chosen ? !form.tables->empty() : has_more) {
      capture.notes.push_back("reading the " + detail::counted(chosen->tables->size(), "table") +
                              " of " + chosen->name + ", and not the " +
                              std::to_string(form.tables->size()) + " of " + form.name +
                              (&form < chosen ? ", as none is whole" : ""));
    }
  }
  return *chosen;
}

// Removes the tables that cannot be used, and returns why.
std::vector<std::string> remove_unusable(std::vector<Table>& tables) {
  std::vector<std::string> faults;
  for (const Table& table : tables) {
    if (is_usable(table)) continue;
    faults.push_back("the table at " + log_lines(table.first_line, table.last_line) +
                     " cannot be used: " +
                     (table.fault.empty()
                          ? "it has no events; pass the profiler to the interpreter, print after "
                            "Invoke() and before ClearEvents(), and build without "
                            "TF_LITE_STRIP_ERROR_STRINGS"
                          : table.fault));
  }
  tables.erase(std::remove_if(tables.begin(), tables.end(), std::not_fn(is_usable)), tables.end());
  return faults;
}

}  // namespace

Capture read_tables(MicroTables tables, std::optional<std::uint64_t> wanted) {
  std::vector<std::string> per_event_notes;
  drop_reprinted_events(tables.per_event, per_event_notes);
  mark_cut_off_table(tables.per_event, tables.last_line);
  std::vector<std::string> sentence_notes;
  drop_reprinted_events(tables.sentences, sentence_notes);
  tables.sentences = split_into_runs(std::move(tables.sentences), sentence_notes);
  mark_cut_off_table(tables.sentences, tables.last_line);

  Capture capture;
  const Form forms[] = {{"LogCsv()", &tables.per_event},
                        {"Log()", &tables.sentences},
                        {"LogTicksPerTagCsv()", &tables.per_tag}};
  std::vector<Table>& runs = *choose_form(forms, capture).tables;
  capture.has_positions = &runs != &tables.per_tag;
  if (capture.has_positions) {
    const auto& notes = &runs == &tables.per_event ? per_event_notes : sentence_notes;
    capture.notes.insert(capture.notes.end(), notes.begin(), notes.end());
  }
  if (&runs == &tables.sentences) {
    std::vector<std::string> faults;
    for (const std::size_t line : tables.damaged_sentences) {
      faults.push_back(log_lines(line, line) + " is damaged, so its op is missing from that run");
    }
    capture.warn_of(std::move(faults), "lines are damaged");
  }

  if (wanted) {
    if (*wanted == 0 || *wanted > runs.size()) {
      capture.error = no_such_dump(*wanted, runs.size(), "table");
      return capture;
    }
    runs = {runs[static_cast<std::size_t>(*wanted - 1)]};
  }
  std::vector<std::string> faults = remove_unusable(runs);
  if (runs.empty()) {
    capture.error = std::move(faults.back());
    faults.pop_back();
  }
  capture.warn_of(std::move(faults), "tables cannot be used");
  if (runs.empty()) return capture;

  if (capture.has_positions) {
    note_odd_runs(runs, capture.notes);
  } else {
    const auto has_caller = [](const Table& run) {
      return std::any_of(run.events.begin(), run.events.end(), calls_subgraph);
    };
    if (has_caller(runs.back())) {
      capture.warnings.emplace_back(
          "the total is too high: a per-tag table counts the ops that a WHILE, IF or CALL_ONCE "
          "calls under their own tags as well");
    }
  }
  record_runs(runs, capture);
  return capture;
}

}  // namespace profwire::tool::logs
