#include "tool/read/micro/micro_profile.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/read/console/failure.hpp"
#include "tool/read/micro/aggregate.hpp"
#include "tool/read/micro/forms.hpp"
#include "tool/read/micro/run_doubts.hpp"
#include "tool/read/micro/table_checks.hpp"

namespace profwire::tool::logs {
namespace {

constexpr std::string_view no_events_fault =
    "it has no events; pass the profiler to the interpreter, print after Invoke() and before "
    "ClearEvents(), and build without TF_LITE_STRIP_ERROR_STRINGS";

// A program may print the same runs in several forms, so only one form is read. Returns null if
// there is no run to read. It adds a doubt for each form that is passed over although it has runs
// and is more detailed, or has more runs.
MicroForm* choose_form(MicroForms& found, ConsoleLog& log) {
  // Known ops count most, so that a lone `Setup took 30000 ticks (30 ms).` does not win over a
  // per-tag table of the model's ops. On a tie, max_element takes the first and so the most
  // detailed form.
  const auto score = [](const MicroForm& form) {
    return std::tuple(form.names_known_ops(), form.has_a_usable_run(), form.run_count() != 0);
  };
  MicroForm* const chosen = &*std::max_element(found.forms.begin(),
                                               found.forms.end(),
                                               [&](const MicroForm& a, const MicroForm& b) {
                                                 return score(a) < score(b);
                                               });
  if (chosen->run_count() == 0) return nullptr;
  for (const MicroForm& form : found.forms) {
    const bool has_more = form.run_count() > chosen->run_count();
    if (!chosen->has_a_usable_run() || (&form < chosen ? form.run_count() == 0 : !has_more)) {
      continue;
    }
    std::string text = "reading the " + detail::counted(chosen->run_count(), "table") + " of " +
                       std::string(chosen->name) + ", and not the " +
                       std::to_string(form.run_count()) + " of " + std::string(form.name);
    const bool is_unusable = &form < chosen && !form.has_a_usable_run();
    if (&form < chosen) {
      text += is_unusable ? ", as each of those is damaged or empty" : ", as those name no ops";
    }
    log.doubts.add(is_unusable && has_more ? Doubt::Kind::broken : Doubt::Kind::guessed,
                   std::move(text));
  }
  return chosen;
}

// For --dump N: keeps only the damaged lines between the two neighbours of the table at `index`. A
// damaged line between two tables may have belonged to either.
void keep_damage_near(std::size_t index, MicroForm& form) {
  const std::size_t after = index == 0 ? 0 : form.tables[index - 1].last_line;
  const std::size_t before =
      index + 1 == form.tables.size() ? SIZE_MAX : form.tables[index + 1].first_line;
  const auto is_elsewhere = [&](const DamagedLine& damaged) {
    return damaged.line < after || damaged.line > before;
  };
  auto& damaged = form.damaged_lines;
  damaged.erase(std::remove_if(damaged.begin(), damaged.end(), is_elsewhere), damaged.end());
}

// Returns the decompression events of the runs that are kept. Such an event is printed in or after
// its run, so it belongs to the last run that starts at or before its line.
Events decompression_in(const std::vector<MicroTable>& tables, const std::vector<bool>& is_kept,
                        const Events& all) {
  Events kept;
  std::size_t next = 0;
  bool keeps = false;
  for (const Event& event : all) {
    for (; next != tables.size() && tables[next].first_line <= event.line; ++next) {
      if (tables[next].is_run) keeps = is_kept[next];
    }
    if (keeps) kept.push_back(event);
  }
  return kept;
}

// Moves the usable runs that were asked for out of `form`, and adds a doubt for each of the others.
// If no run is usable, it sets the log's error.
std::vector<MicroTable> take_runs(MicroForm& form, DumpNumber dump, ConsoleLog& log) {
  std::vector<bool> is_kept(form.tables.size());
  std::vector<std::string> faults;
  std::vector<std::string> guesses;
  std::string error;
  bool has_had_events = false;
  for (std::size_t i = 0; i != form.tables.size(); ++i) {
    const MicroTable& table = form.tables[i];
    if (dump && *dump != i + 1) continue;
    if (!table.is_run) {
      if (dump) {
        error = name_of(table) + " is no run, but set-up or decompression; --dump N picks another";
      }
      if (!table.fault.empty()) faults.push_back(name_of(table) + " is not whole: " + table.fault);
      continue;
    }
    is_kept[i] = table.is_usable();
    has_had_events = has_had_events || !table.events.empty() || !table.fault.empty();
    if (!is_kept[i]) {
      error = name_of(table) + " cannot be used: " +
              (table.fault.empty() ? std::string(no_events_fault) : table.fault);
      // An empty table before the first run is harmless: a program may print once at start-up.
      (has_had_events ? faults : guesses).push_back(error);
      continue;
    }
    if (!table.damage.empty()) faults.push_back(name_of(table) + " " + table.damage);
    if (!table.guess.empty()) guesses.push_back(name_of(table) + " " + table.guess);
  }
  form.non_op_events.decompression =
      decompression_in(form.tables, is_kept, form.non_op_events.decompression);
  std::vector<MicroTable> runs;
  for (std::size_t i = 0; i != form.tables.size(); ++i) {
    if (is_kept[i]) runs.push_back(std::move(form.tables[i]));
  }
  if (runs.empty()) {
    for (auto* texts : {&faults, &guesses}) {
      texts->erase(std::remove(texts->begin(), texts->end(), error), texts->end());
    }
    log.error = std::move(error);
  }
  log.doubts.add_last_few(Doubt::Kind::guessed, std::move(guesses), "tables leave something open");
  log.doubts.add_last_few(Doubt::Kind::broken, std::move(faults), "tables are damaged");
  return runs;
}

// A benchmark may print its set-up in one form and its runs in another:
//
//   "Unique Tag","Total ticks across all events with that tag."
//   tflite::GetModel, 4
//   "total number of ticks", 4
//   CONV_2D took 1000 ticks (0 ms).
void copy_set_up_from_other_forms(const MicroForms& found, MicroForm& chosen,
                                  std::uint64_t units_per_second) {
  for (const MicroForm& form : found.forms) {
    if (&form == &chosen || !chosen.non_op_events.set_up.empty()) continue;
    const bool has_same_unit =
        (form.tables.empty() ? 0 : form.tables.front().units_per_second) == units_per_second;
    if (has_same_unit) chosen.non_op_events.set_up = form.non_op_events.set_up;
  }
}

void read_form(MicroForms& found, MicroForm& form, DumpNumber dump, ConsoleLog& log) {
  if (dump && (*dump == 0 || *dump > form.tables.size())) {
    log.error = no_such_dump(*dump, form.tables.size(), "table");
    return;
  }
  if (dump) keep_damage_near(static_cast<std::size_t>(*dump - 1), form);
  if (form.is_per_event) check_against_tag_tables(form.tables, found.per_tag().tables);
  log.doubts.add(form.doubts);
  std::vector<std::string> damaged;
  damaged.reserve(form.damaged_lines.size());
  for (DamagedLine& line : form.damaged_lines) damaged.push_back(std::move(line.text));
  log.doubts.add_last_few(Doubt::Kind::broken, std::move(damaged), "lines are damaged");
  const std::vector<MicroTable> runs = take_runs(form, dump, log);
  if (runs.empty()) return;

  if (found.failure_line != 0 && !dump) {
    log.doubts.broken(failed_op_text(found.failure_line));
  }
  doubt_unlike_runs(runs, form.is_per_event, log.doubts);
  (form.is_per_event ? doubt_enclosing_events : doubt_enclosing_tags)(runs, log.doubts);
  if (&form == &found.log_csv()) doubt_joined_runs(runs, log.doubts);
  log.facts.units_per_second = runs.front().units_per_second;
  if (form.is_per_event && runs.size() == 1 && !runs.front().has_benchmark_total) {
    log.facts.may_lack_its_end = true;
    // The rows of LogCsv() are numbered from 0, so a lost start would have been noticed.
    log.facts.may_lack_its_start = &form != &found.log_csv();
  }
  copy_set_up_from_other_forms(found, form, log.facts.units_per_second);
  aggregate_runs(runs, form.is_per_event, form.non_op_events, log);
}

}  // namespace

bool read_micro_tables(std::string_view text, DumpNumber dump, ConsoleLog& log) {
  MicroForms found = find_micro_forms(text);
  const auto has_non_op_events = [](const MicroForm& form) {
    return !form.non_op_events.set_up.empty() || !form.non_op_events.decompression.empty();
  };
  if (MicroForm* const form = choose_form(found, log)) {
    read_form(found, *form, dump, log);
  } else if (std::any_of(found.forms.begin(), found.forms.end(), has_non_op_events)) {
    log.error =
        "the log has set-up events but no run: is it cut off, or was the profiler not passed to "
        "the interpreter?";
  } else if (!found.error.empty()) {
    log.error = found.error;
  } else {
    return false;
  }
  return true;
}

}  // namespace profwire::tool::logs
