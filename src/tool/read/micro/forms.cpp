#include "tool/read/micro/forms.hpp"

#include <algorithm>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/read/console/failure.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/micro/event_tables.hpp"
#include "tool/read/micro/run_starts.hpp"
#include "tool/read/micro/table_checks.hpp"
#include "tool/read/micro/tag_tables.hpp"
#include "tool/read/micro/tags.hpp"
#include "tool/read/micro/uncleared_events.hpp"

namespace profwire::tool::logs {
namespace {

bool is_no_run(const MicroTable& table) { return !table.is_run; }

MicroForm read_per_event_form(std::vector<MicroTable> tables) {
  MicroForm form{"LogCsv()", true, std::move(tables)};
  form.non_op_events = take_non_op_events(form.tables, form.doubts);
  drop_reprinted_events(form.tables, form.doubts);
  check_last_number(form.tables);
  find_impossible_times(form.tables);
  find_short_runs(form.tables, true);
  return form;
}

MicroForm read_took_form(TookBlocks found) {
  MicroForm form{"Log()", true, std::move(found.blocks)};
  form.damaged_lines = std::move(found.damaged);
  form.non_op_events = take_non_op_events(form.tables, form.doubts);
  form.tables.erase(std::remove_if(form.tables.begin(), form.tables.end(), is_no_run),
                    form.tables.end());
  drop_reprinted_events(form.tables, form.doubts);
  form.tables = split_into_runs(std::move(form.tables), form.doubts);
  find_impossible_times(form.tables);
  find_short_runs(form.tables, false);
  return form;
}

MicroForm read_per_tag_form(std::vector<MicroTable> tables) {
  MicroForm form{"LogTicksPerTagCsv()", false, std::move(tables)};
  form.non_op_events = take_non_op_events(form.tables, form.doubts);
  find_impossible_times(form.tables);
  subtract_earlier_sums(form.tables, form.doubts);
  return form;
}

}  // namespace

std::size_t MicroForm::run_count() const {
  return tables.size() -
         static_cast<std::size_t>(std::count_if(tables.begin(), tables.end(), is_no_run));
}

bool MicroForm::has_a_usable_run() const {
  return std::any_of(tables.begin(), tables.end(), [](const MicroTable& table) {
    return table.is_usable();
  });
}

bool MicroForm::names_known_ops() const {
  return std::any_of(tables.begin(), tables.end(), [](const MicroTable& table) {
    return has_a_known_op(table.events);
  });
}

MicroForms find_micro_forms(std::string_view text) {
  EventTableReader events;
  TookLineReader took_lines;
  TagTableReader tags;
  LogLine line{{}, 0, 0, false};
  std::size_t failure_line = 0;
  for (Lines lines(text); lines.next();) {
    if (trimmed(lines.text()).empty()) continue;
    line = {lines.text(), lines.number(), line.ordinal + 1, !lines.has_ending()};
    if (says_that_an_op_failed(line.text)) failure_line = line.number;
    if (took_lines.read(line) || tags.read_header(line)) continue;
    if (events.read_header(line)) {
      tags.end_table();
    } else if (!tags.read_row(line)) {
      events.read_row(line);
    }
  }
  TookBlocks found = std::move(took_lines).finish();
  std::string error = std::move(found.error);
  return {{read_per_event_form(std::move(events).finish()),
           read_took_form(std::move(found)),
           read_per_tag_form(std::move(tags).finish())},
          std::move(error),
          failure_line};
}

}  // namespace profwire::tool::logs
