// Picks the form and the tables that are read, and takes them through the steps of printout.hpp.
#include "tool/read/console/reading.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

// An empty table before the first run is harmless: a program may print once as it starts.
void fault_empty_tables(Tables& tables) {
  bool is_harmless = has_any(tables, std::mem_fn(&Table::is_usable));
  for (Table& table : tables) {
    is_harmless &= table.events.empty();
    if (is_harmless || !table.events.empty()) continue;
    table.fail(
        "it has no events; pass the profiler to the interpreter, print after Invoke() and "
        "before ClearEvents(), and build without TF_LITE_STRIP_ERROR_STRINGS");
  }
}

bool names_set_up(std::string_view tag) {
  if (starts_with(tag, "tflite::")) return !contains(tag, "Invoke");
  return tag == "AllocateTensors" || (starts_with(tag, "Initialize") && ends_with(tag, "Runner"));
}

bool names_decompression(std::string_view tag) {
  return starts_with(tag, "DecompressToBuffer") ||
         (starts_with(tag, "Decompress") && ends_with(tag, "_Xtensa"));
}

// Moves out the events that upstream's names show to be no part of a run's total. One of
// decompression gets the line of the event before it, which places it in a run.
void take_named_events(Form& form) {
  std::size_t line = 0;
  for (Table& table : form.tables) {
    if (!table.fault.empty()) continue;
    for (const Event& event : std::exchange(table.events, {})) {
      if (!event.is_op && names_set_up(event.tag)) {
        form.set_up.push_back(event);
      } else if (!event.is_op && names_decompression(event.tag)) {
        form.decompression.emplace_back(event).line = line;
      } else {
        line = table.events.emplace_back(event).line;
      }
    }
  }
}

// A program may print the same runs in several forms, so only the one with the best table is read.
int merit_of(const Form& form) {
  int best = 0;
  for (const Table& table : form.tables) {
    best = std::max(best, (has_an_op(table) ? 3 : 1) + (table.is_usable() ? 1 : 0));
  }
  return best;
}

std::size_t line_of_failed_op(std::string_view text) {
  if (!says_that_an_op_failed(text)) return 0;
  Lines lines(text);
  while (lines.next() && !says_that_an_op_failed(lines.text())) continue;
  return lines.number();
}

// --dump N picks a table where they have headers, and otherwise a run.
template <class Item>
std::string pick_dump(const LogRequest& request, std::vector<Item>& items, const char* noun) {
  if (!request.dump || request.dump == every_dump) return {};
  if (*request.dump > items.size()) return no_such_dump(*request.dump, items.size(), noun);
  items = {std::move(items[*request.dump - 1])};
  return {};
}

constexpr const char* reprints_note =
    "ClearEvents() was not called, so events are printed again; each counts once";

// Keeps the tables that can be used, and says why the others cannot.
std::string keep_whole_tables(Printout& printout) {
  Tables& tables = printout.tables;
  Doubts& losses = printout.losses;
  if (drop_reprinted_events(printout)) printout.reading.notes.emplace_back(reprints_note);
  if (printout.has_headers) {
    const std::size_t last_line = tables.back().last_line;
    if (auto error = pick_dump(printout.request, tables, "table"); !error.empty()) return error;
    // Only the last line of such a form can have a flaw.
    if (tables.back().last_line != last_line) printout.flaws.clear();
  }
  const bool has_a_whole_one = has_any(tables, [](const Table& table) {
    return table.fault.empty() && table.damage.empty() && has_an_op(table);
  });
  for (Table& table : std::exchange(tables, {})) {
    if (table.is_usable() && !tables.empty() &&
        (table.nanoseconds == 0) != (tables.front().nanoseconds == 0)) {
      table.fault = "its unit is not that of the first table";
    }
    if (has_a_whole_one) table.fail(table.damage);
    if (!table.fault.empty()) losses.push_back(table.name() + " cannot be used: " + table.fault);
    if (!table.is_usable()) continue;
    if (!table.damage.empty()) losses.push_back(table.name() + " is damaged: " + table.damage);
    tables.push_back(std::move(table));
  }
  if (!tables.empty()) return {};
  if (losses.empty()) {
    return "there are set-up events but no run: is the log cut off, was the profiler not passed to "
           "the interpreter, or does --dump pick the wrong table?";
  }
  std::string error = std::move(losses.back());
  losses.pop_back();
  return error;
}

std::string mark_runs(Printout& printout) {
  // A program may time its steps with the profiler alone. They then stand for the ops.
  const bool has_only_steps = !printout.has_models() && !has_any(printout.tables, has_an_op);
  Ops ops;
  for (Table& table : printout.tables) {
    for (Event& event : table.events) {
      const bool is_alone = &event == &table.events.back() && !has_an_op(table);
      event.is_op |= has_only_steps && (!names_invoke(event.tag) || is_alone);
      if (event.is_op) ops.push_back(&event);
      const bool can_follow_calls = printout.has_models() && !printout.is_per_tag;
      if (can_follow_calls || !is_one_of(event.tag, "WHILE IF CALL_ONCE")) continue;
      return tag_at_line(event) +
             " includes the ops that it calls, and the log does not say which those are; " +
             (printout.is_per_tag ? "print with LogCsv(), and " : "") +
             "give the model with --model FILE";
    }
  }
  return printout.has_models() ? mark_runs_by_model(printout, ops)
                               : mark_runs_without_model(printout, ops);
}

std::string keep_whole_runs(Printout& printout) {
  const LogRequest& request = printout.request;
  std::vector<Events>& runs = printout.runs;
  if (!printout.is_all_marked() && !request.runs && drop_reprinted_runs(runs)) {
    printout.reading.notes.emplace_back(reprints_note);
  }
  if (request.runs && *request.runs != runs.size()) {
    return "--runs " + std::to_string(*request.runs) + " does not fit the log, which has " +
           counted(runs.size(), "whole run");
  }
  // Beside ordinary runs, one with no time at all or with a time near 2^32 shows a counter that
  // stood still or ran backwards.
  const auto is_ordinary = [&](const Events& run) {
    std::uint64_t longest = 0;
    for (const Event& event : run) longest = std::max(longest, event.time);
    return longest != 0 && (printout.nanoseconds() != 0 || longest >> 28U != 0xF);
  };
  const auto odd = std::stable_partition(runs.begin(), runs.end(), is_ordinary);
  if (odd != runs.begin()) {
    for (auto run = odd; run != runs.end(); ++run) {
      printout.lose(lines_of(*run) + ", whose ticks are all zero or have wrapped");
    }
    runs.erase(odd, runs.end());
  }
  return printout.has_headers ? "" : pick_dump(request, runs, "run");
}

// Another form may hold the set-up, as in upstream's benchmark, or more runs.
void consult(const Form& other, Printout& printout) {
  if (printout.set_up.empty() && !other.set_up.empty() &&
      other.tables.front().nanoseconds == printout.nanoseconds()) {
    printout.set_up = other.set_up;
  }
  const std::size_t count = count_where(other.tables, has_an_op);
  if (!other.has_headers || count <= printout.runs.size() || printout.request.dump) return;
  printout.reading.profile.warnings.push_back(
      "reading " + counted(printout.runs.size(), "run") + " of " + std::string(printout.name) +
      ", and not the " + counted(count, "table") + " of " + std::string(other.name));
}

}  // namespace

Readings read_profiler(std::string_view text, const LogRequest& request) {
  Tags tags(request.models);
  // The most detailed comes first.
  Form forms[] = {read_event_tables(text, tags),
                  read_took_lines(text, tags),
                  read_cycle_lines(text, tags),
                  read_tag_tables(text, tags)};
  Form* best = &forms[0];
  for (Form& form : forms) {
    if (!form.is_per_tag) hold_against_totals(form, forms[3].totals);
    fault_empty_tables(form.tables);
    take_named_events(form);
    if (merit_of(form) > merit_of(*best)) best = &form;
  }
  const std::vector<std::string>& flaws = forms[1].flaws;
  if (best->tables.empty() && flaws.empty()) return {};
  Readings readings(1);
  Reading& reading = readings.front();
  if (best->tables.empty()) {
    reading.error = flaws.front();
    return readings;
  }
  // Upstream's generic benchmark prints this before each run, and a total after it.
  if (contains(text, "Input CRC32: 0x")) {
    for (Table& table : best->tables) table.is_one_run = table.has_total;
    if (Table& last = best->tables.back(); !last.is_marked) {
      last.damage = "the benchmark's total does not follow it, so it may be cut off";
    }
  }

  Printout printout{std::exchange(*best, {}), request, reading, line_of_failed_op(text)};
  for (const auto step : {keep_whole_tables, mark_runs, gather_runs, keep_whole_runs}) {
    if (reading.ok()) reading.error = step(printout);
  }
  Doubts& doubts = reading.profile.doubts;
  add_last_few(doubts, std::move(printout.flaws), "lines are damaged");
  add_last_few(doubts, std::move(printout.losses), "parts of the log are not whole");
  if (printout.failure_line != 0) doubts.push_back(failed_op_text(printout.failure_line));
  if (!reading.ok()) return readings;
  for (const Form& other : forms) consult(other, printout);
  make_rows(printout);
  return readings;
}

}  // namespace profwire::tool::micro
