// Finds the runs with the models, and decides whether ops that do not fit are damage or an error.
#include <algorithm>
#include <cstddef>
#include <utility>

#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

std::string does_not_fit(const std::string& cause) {
  return "the log does not fit the model: " + cause;
}

// A table of tags has no order to match. It is a run of the model with the most types, of those
// whose types it has. A streaming model's run may lack some.
std::string mark_tag_table(Table& table, const Models& models) {
  OpTypes tags;
  for (const Event& row : table.events) tags.insert(row.tag);
  const bool streams = has_any(tags, may_end_a_run);
  std::string misfit;
  const Model* best = nullptr;
  std::size_t most_types = 0;
  for (const Model& model : models) {
    std::size_t count = 0;
    for (const auto& [type, ops] : model.subgraphs.front().types) {
      count += tags.count(type);
      if (tags.count(type) != 0 || streams) continue;
      misfit = table.name() + " lacks " + quoted_excerpt(type) + " of " + model.name;
      count = 0;
      break;
    }
    if (count > most_types) best = &model;
    most_types = std::max(most_types, count);
  }
  if (best == nullptr) return does_not_fit(misfit);
  for (Event& row : table.events) row.model = best->number;
  first_op(table.events)->starts_run = true;
  return {};
}

// A table is one run if it can be. It holds several if ClearEvents() was not called.
std::string mark_table(Printout& printout, const Ops& ops) {
  Match match = match_ops(printout, ops, 0, true);
  if (!match.misfit.empty()) match = match_ops(printout, ops, 0, false);
  if (!match.error.empty() || match.misfit.empty()) return match.error;
  if (!match.is_cut) return does_not_fit(match.misfit);
  leave_out(printout, ops, "the table is cut short, as " + match.misfit);
  return {};
}

// Ops that do not fit are left out as damage if they stand at either end of the capture, or if the
// log shows damage itself. Over half of the ops must be left.
std::string mark_lines(Printout& printout, const Ops& ops) {
  const bool shows_damage = printout.failure_line != 0 || !printout.flaws.empty();
  Match match = match_ops(printout, ops, 0, false);
  for (std::size_t lost = 0; match.error.empty() && !match.misfit.empty();) {
    const Match failed = match;
    std::size_t next = failed.end;  // where a whole run starts again
    while (match.end == next && next != ops.size() && match.error.empty()) {
      next = match.is_cut ? ops.size() : next + 1;
      match = match_ops(printout, ops, next, false);
    }
    lost += next - failed.end;
    const bool is_damage = shows_damage || failed.end == 0 || next == ops.size();
    if (!match.error.empty() || !is_damage || lost > ops.size() / 2)
      return does_not_fit(failed.misfit);
    leave_out(printout, Ops(ops.data() + failed.end, ops.data() + next), failed.misfit);
  }
  return match.error;
}

// Whether the last run, unlike all others, could also be the start of a longer one. That is how a
// log looks that is cut within a loop whose body has the same ops as what follows the loop.
bool may_be_cut(const Ops& ops) {
  const auto may_go_on = [](const Event* op) { return op->may_go_on; };
  return std::find_if(ops.begin(), ops.end(), may_go_on) == ops.end() - 1;
}

}  // namespace

std::string mark_runs_by_model(Printout& printout, const Ops& ops) {
  Tables& tables = printout.tables;
  const Models& models = printout.request.models;
  if (ops.empty())
    return does_not_fit("it has no ops, and starts with " +
                        tag_at_line(tables.front().events.front()));
  OpTypes types;
  for (const Model& model : models) {
    for (const Model::Subgraph& subgraph : model.subgraphs) {
      for (const auto& entry : subgraph.types) types.insert(entry.first);
    }
  }
  for (const Event* const op : ops) {
    if (types.count(op->tag) == 0)
      return does_not_fit("it has " + tag_at_line(*op) + ", which " + models.front().name +
                          " lacks");
  }
  // A real model takes fewer than 20 units for each op.
  printout.work_left = 1'000'000 + 200 * ops.size();
  const bool is_marked = printout.is_all_marked();

  // A line after each run of Log() settles what the ops alone may leave open, as where a streaming
  // model's short run ends.
  const auto is_a_run = [&](Table& table) {
    const Match match = match_ops(printout, ops_of(table), 0, true);
    return match.misfit.empty() && match.error.empty();
  };
  if (!is_marked && tables.size() > 2 && std::all_of(tables.begin(), tables.end(), is_a_run) &&
      !may_be_cut(ops)) {
    return {};
  }
  std::string error = is_marked ? "" : mark_lines(printout, ops);
  for (Table& table : tables) {
    if (!is_marked || !error.empty() || !has_an_op(table)) continue;
    error =
        printout.is_per_tag ? mark_tag_table(table, models) : mark_table(printout, ops_of(table));
  }
  if (!error.empty()) return error;
  if (has_only(ops, [](const Event* op) { return op->is_left_out; })) {
    return does_not_fit(std::exchange(printout.losses, {}).back());
  }
  if (may_be_cut(ops) && !tables.back().has_total) {
    printout.losses.push_back("the last run may be cut off at " + log_line(ops.back()->line) +
                              ": its last ops fit an earlier place in the model too");
  }
  return {};
}

}  // namespace profwire::tool::micro
