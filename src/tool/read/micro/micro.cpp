// Picks the form and the tables that are read, and takes them through the steps of printout.hpp.
#include "tool/read/micro/micro.hpp"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/failure.hpp"
#include "tool/read/micro/printout.hpp"

namespace profwire::tool {
namespace micro {
namespace {

// The most detailed comes first.
using Forms = std::array<Form, 4>;

bool is_usable_table(const Table& table) { return table.fault.empty() && !table.events.empty(); }

// A program may print the same runs in several forms, so only one is read: the first of the best.
Form& best_of(Forms& forms) {
  const auto merit = [](const Form& form) {
    const auto has = [&](auto holds) {
      return std::any_of(form.tables.begin(), form.tables.end(), holds);
    };
    const auto has_other_events = [](const Table& table) {
      return is_usable_table(table) && !names_set_up(table.events.back().tag);
    };
    return std::tuple(has([](const Table& table) {
                        return table.fault.empty() && has_an_op(table);
                      }),
                      has(has_an_op),
                      has(has_other_events),
                      !form.tables.empty());
  };
  return *std::max_element(forms.begin(), forms.end(), [&](const Form& a, const Form& b) {
    return merit(a) < merit(b);
  });
}

// Moves out the events that upstream's names show to be no part of a run's total. One of
// decompression gets the line of the event before it, which places it in a run.
void take_named_events(Form& form, Events& set_up, Events& decompression) {
  std::size_t line = 0;
  for (Table& table : form.tables) {
    if (!is_usable_table(table)) continue;
    for (Event event : std::exchange(table.events, {})) {
      if (!event.is_op && names_set_up(event.tag)) {
        set_up.push_back(event);
      } else if (!event.is_op && names_decompression(event.tag)) {
        event.line = line;
        decompression.push_back(event);
      } else {
        line = event.line;
        table.events.push_back(event);
      }
    }
  }
}

// Keeps the tables that can be used, and says why the others cannot.
std::string keep_whole_tables(Printout& printout) {
  Tables& tables = printout.form.tables;
  const bool has_a_whole_one = std::any_of(tables.begin(), tables.end(), [](const Table& table) {
    return table.fault.empty() && table.damage.empty() && has_an_op(table);
  });
  const auto first = std::find_if(tables.begin(), tables.end(), is_usable_table);
  const std::uint32_t unit = first == tables.end() ? 0 : first->nanoseconds;
  for (Table& table : std::exchange(tables, {})) {
    if (is_usable_table(table) && (table.nanoseconds == 0) != (unit == 0)) {
      table.fault = "its unit is not that of the first table";
    }
    if (table.fault.empty() && has_a_whole_one) table.fault = table.damage;
    if (!table.fault.empty()) {
      printout.losses.push_back(table.name() + " cannot be used: " + table.fault);
    } else if (!table.events.empty()) {
      if (!table.damage.empty()) {
        printout.losses.push_back(table.name() + " is damaged: " + table.damage);
      }
      tables.push_back(std::move(table));
    }
  }
  if (!tables.empty()) return {};
  if (printout.losses.empty()) {
    return "the log has set-up events but no run: is it cut off, or was the profiler not passed to "
           "the interpreter?";
  }
  std::string error = std::move(printout.losses.back());
  printout.losses.pop_back();
  return error;
}

// An empty table before the first run is harmless: a program may print once as it starts.
void fault_empty_tables(Tables& tables) {
  bool is_harmless = std::any_of(tables.begin(), tables.end(), is_usable_table);
  for (Table& table : tables) {
    is_harmless &= table.events.empty();
    if (is_harmless || !table.events.empty() || !table.fault.empty()) continue;
    table.fault =
        "it has no events; pass the profiler to the interpreter, print after Invoke() and "
        "before ClearEvents(), and build without TF_LITE_STRIP_ERROR_STRINGS";
  }
}

std::string refuse_control_flow(const Printout& printout) {
  if (printout.has_models() && !printout.form.is_per_tag) return {};
  for (const Table& table : printout.form.tables) {
    for (const Event& event : table.events) {
      if (!calls_a_subgraph(event.tag)) continue;
      const std::string start = "the " + std::string(event.tag) + " at " + log_line(event.line);
      if (printout.form.is_per_tag) {
        return start +
               " includes the ops that it calls, which their own rows count again, so the "
               "table has no right total; print with LogCsv(), and give the model with --model "
               "FILE";
      }
      return start +
             " includes the ops that it calls, and the log does not say which of the next "
             "ops those are; give the model with --model FILE";
    }
  }
  return {};
}

// Beside ordinary runs, one with no time at all or with a time near 2^32 shows a counter that stood
// still or ran backwards.
void drop_impossible_runs(Printout& printout) {
  const bool is_in_ticks = printout.form.tables.front().nanoseconds == 0;
  const auto is_ordinary = [&](const Events& run) {
    std::uint64_t longest = 0;
    for (const Event& event : run) longest = std::max(longest, event.time);
    constexpr std::uint64_t wrapped = 0xF0000000;
    return longest != 0 && (!is_in_ticks || longest < wrapped || longest > UINT32_MAX);
  };
  std::vector<Events>& runs = printout.runs;
  const auto odd = std::stable_partition(runs.begin(), runs.end(), is_ordinary);
  if (odd == runs.begin()) return;
  for (auto run = odd; run != runs.end(); ++run) {
    printout.losses.push_back("leaving out " + log_lines(run->front().line, run->back().line) +
                              ", whose ticks are all zero or have wrapped");
  }
  runs.erase(odd, runs.end());
}

// Without ClearEvents() and with no line between its calls, Log() prints the runs 1, 1 2, 1 2 3.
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

template <class Item>
std::string keep_only(std::size_t number, std::vector<Item>& items, const char* noun) {
  if (number > items.size()) return no_such_dump(number, items.size(), noun);
  items = {std::move(items[number - 1])};
  return {};
}

std::string read_runs(Printout& printout, Events& decompression) {
  const LogRequest& request = printout.request;
  Form& form = printout.form;
  const std::size_t dump = request.dump == every_dump ? 0 : request.dump.value_or(0);
  fault_empty_tables(form.tables);
  take_named_events(form, printout.set_up, decompression);
  const bool has_reprints = drop_reprinted_events(form);
  std::string error;
  if (dump != 0 && form.has_headers) {
    if (error = keep_only(dump, form.tables, "table"); !error.empty()) return error;
    const Table& table = form.tables.front();
    if (table.events.empty() && table.fault.empty()) {
      return table.name() + " is no run, but set-up or decompression; --dump N picks another";
    }
    if (!form.flaws.empty() && form.flaws.back().line > table.last_line) form.flaws.clear();
  }
  error = keep_whole_tables(printout);
  if (error.empty()) error = refuse_control_flow(printout);
  if (error.empty()) {
    error =
        printout.has_models() ? mark_runs_by_model(printout) : mark_runs_without_model(printout);
  }
  if (error.empty()) error = gather_runs(printout);
  if (!error.empty()) return error;
  if (has_reprints ||
      (!printout.is_all_marked() && !request.runs && drop_reprinted_runs(printout.runs))) {
    printout.reading.notes.emplace_back(
        "ClearEvents() was not called, so events are printed again; each counts once");
  }
  if (request.runs && *request.runs != printout.runs.size()) {
    return "--runs " + std::to_string(*request.runs) + " does not fit the log, which has " +
           detail::counted(printout.runs.size(), "whole run");
  }
  drop_impossible_runs(printout);
  return dump != 0 && !form.has_headers ? keep_only(dump, printout.runs, "run") : "";
}

std::size_t line_of_failed_op(std::string_view text) {
  if (!says_that_an_op_failed(text)) return 0;
  Lines lines(text);
  while (lines.next() && !says_that_an_op_failed(lines.text())) continue;
  return lines.number();
}

// The other forms may hold the set-up, as in upstream's benchmark, or more runs.
void consult_other_forms(Forms& forms, Printout& printout) {
  for (Form& other : forms) {
    Events set_up;
    Events decompression;
    take_named_events(other, set_up, decompression);
    const bool has_same_unit = !set_up.empty() && other.tables.front().nanoseconds ==
                                                      printout.form.tables.front().nanoseconds;
    if (printout.set_up.empty() && has_same_unit) printout.set_up = set_up;
    const auto count = static_cast<std::size_t>(
        std::count_if(other.tables.begin(), other.tables.end(), has_an_op));
    if (!other.has_headers || count <= printout.runs.size() || printout.request.dump) continue;
    printout.reading.profile.warnings.push_back(
        "reading " + detail::counted(printout.runs.size(), "run") + " of " +
        std::string(printout.form.name) + ", and not the " + detail::counted(count, "table") +
        " of " + std::string(other.name));
  }
}

Readings read_tables(std::string_view text, const LogRequest& request) {
  Tags tags(request.models);
  Forms forms = {read_event_tables(text, tags),
                 read_took_lines(text, tags),
                 read_cycle_lines(text, tags),
                 read_tag_tables(text, tags)};
  Readings readings(1);
  Reading& reading = readings.front();
  Printout printout{request, reading, std::exchange(best_of(forms), {})};
  Form& form = printout.form;
  if (form.tables.empty()) {
    reading.error = forms[1].error;
    return reading.ok() ? Readings() : std::move(readings);
  }
  if (!form.is_per_tag) hold_against_totals(form, forms.back().totals);
  // Upstream's generic benchmark prints this before each run, and a total after it.
  if (contains(text, "Input CRC32: 0x")) {
    for (Table& table : form.tables) table.is_one_run = table.has_total;
    if (Table& last = form.tables.back(); !last.is_marked) {
      last.damage = "the benchmark's total does not follow it, so it may be cut off";
    }
  }
  const std::size_t failure = line_of_failed_op(text);
  printout.has_failed_op = failure != 0;

  Events decompression;
  reading.error = read_runs(printout, decompression);
  Profile& profile = reading.profile;
  Doubts flaws;
  for (Flaw& flaw : form.flaws) flaws.push_back(std::move(flaw.text));
  add_last_few(profile.doubts, std::move(flaws), "lines are damaged");
  add_last_few(profile.doubts, std::move(printout.losses), "parts of the log are not whole");
  if (failure != 0) profile.doubts.push_back(failed_op_text(failure));
  if (!reading.ok()) return readings;

  consult_other_forms(forms, printout);
  if (printout.runs.size() == 1 && !printout.has_models() && !form.tables.back().has_total) {
    profile.may_lack_its_end = true;
    profile.may_lack_its_start = !form.has_headers;
  }
  make_rows(printout, decompression);
  return readings;
}

}  // namespace
}  // namespace micro

Readings read_micro_profiler(std::string_view text, const LogRequest& request) {
  return micro::read_tables(text, request);
}

}  // namespace profwire::tool
