// Finds the runs with the models, and decides whether ops that do not fit are damage or an error.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/read/micro/grammar.hpp"
#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

using Types = std::set<std::string_view>;

std::string does_not_fit(const std::string& cause) {
  return "the log does not fit the model: " + cause;
}

Types types_in(const Models& models) {
  Types types;
  for (const Model& model : models) {
    for (const Model::Subgraph& subgraph : model.subgraphs) {
      for (const Model::Op& op : subgraph.ops) types.insert(op.type);
    }
  }
  return types;
}

// The types that every run of the model has.
Types types_in_every_run(const Model& model) {
  Types types;
  for (const Model::Op& op : model.subgraphs.front().ops) {
    types.insert(op.type);
    if (may_end_a_run(op.type)) break;
  }
  return types;
}

// A table of tags has no order to match. It must have only the models' ops, and all ops of one. It
// is a run of the model that has the most of them.
std::string mark_tag_table(Table& table, const Models& models, const Types& types,
                           const std::vector<Types>& needed) {
  Types tags;
  for (const Event& row : table.events) {
    tags.insert(row.tag);
    if (!row.is_op || types.count(row.tag) != 0) continue;
    return log_line(row.line) + " has " + detail::quoted_excerpt(row.tag) + ", which " +
           models.front().name + " lacks";
  }
  std::string misfit;
  std::optional<std::uint32_t> best;
  for (std::uint32_t i = 0; i != models.size(); ++i) {
    const auto lacking = std::find_if(needed[i].begin(),
                                      needed[i].end(),
                                      [&](std::string_view type) { return tags.count(type) == 0; });
    if (lacking != needed[i].end()) {
      misfit =
          table.name() + " lacks " + detail::quoted_excerpt(*lacking) + " of " + models[i].name;
    } else if (!best || needed[i].size() > needed[*best].size()) {
      best = i;
    }
  }
  if (!best) return misfit;
  for (Event& row : table.events) row.model = *best;
  std::find_if(table.events.begin(), table.events.end(), is_op)->starts_run = true;
  return {};
}

std::string mark_tag_tables(Printout& printout, const Types& types) {
  const Models& models = printout.request.models;
  std::vector<Types> needed(models.size());
  std::transform(models.begin(), models.end(), needed.begin(), types_in_every_run);
  for (Table& table : printout.form.tables) {
    const std::string misfit = has_an_op(table) ? mark_tag_table(table, models, types, needed) : "";
    if (!misfit.empty()) return does_not_fit(misfit);
  }
  return {};
}

// A table is one run if it can be. It holds several if ClearEvents() was not called.
std::string mark_tables(Printout& printout, Grammar& grammar) {
  Tables& tables = printout.form.tables;
  std::string first_misfit;
  bool has_a_run = false;
  for (auto table = tables.begin(); table != tables.end(); ++table) {
    const Ops ops = ops_of(table, table + 1);
    if (ops.empty()) continue;
    Grammar::Match match = grammar.match(ops, 0, true);
    if (!match.misfit.empty()) match = grammar.match(ops, 0, false);
    if (!match.error.empty()) return match.error;
    has_a_run |= match.misfit.empty();
    if (match.misfit.empty()) continue;
    if (!match.is_cut) return does_not_fit(match.misfit);
    if (first_misfit.empty()) first_misfit = match.misfit;
    leave_out(ops, 0, ops.size());
    printout.losses.push_back(table->name() + " is cut short, and is left out: " + match.misfit);
  }
  if (has_a_run) return {};
  printout.losses.clear();
  return does_not_fit(first_misfit);
}

// A line after each run of Log() settles what the ops alone may leave open, as where a streaming
// model's short run ends.
bool is_each_block_a_run(Printout& printout, std::size_t op_count) {
  Grammar grammar(printout, op_count);
  Tables& tables = printout.form.tables;
  for (auto table = tables.begin(); table != tables.end(); ++table) {
    const Grammar::Match match = grammar.match(ops_of(table, table + 1), 0, true);
    if (!match.misfit.empty() || !match.error.empty()) return false;
  }
  return !grammar.may_be_cut();
}

// Whether the log itself shows damage in or next to ops[first] up to ops[last].
bool shows_damage(const Printout& printout, const Ops& ops, std::size_t first, std::size_t last) {
  if (first == 0 || last == ops.size() || printout.has_failed_op) return true;
  const std::vector<Flaw>& flaws = printout.form.flaws;
  const auto flaw = std::partition_point(flaws.begin(), flaws.end(), [&](const Flaw& each) {
    return each.line < ops[first - 1]->line;
  });
  return flaw != flaws.end() && flaw->line <= ops[last]->line;
}

// A capture may start or end within a run, and a line may be damaged. Such a run is left out.
std::string mark_lines(Printout& printout, Grammar& grammar, const Ops& ops, const Types& types) {
  std::string first_misfit;
  std::size_t lost = 0;
  Grammar::Match match = grammar.match(ops, 0, false);
  while (match.error.empty() && !match.misfit.empty()) {
    const std::string misfit = match.misfit;
    if (first_misfit.empty()) first_misfit = misfit;
    const std::size_t first = match.end;
    std::size_t last = first;
    while (match.end == last && last != ops.size() && match.error.empty()) {
      if (types.count(ops[last]->tag) == 0) return does_not_fit(misfit);
      last = match.is_cut ? ops.size() : last + 1;
      match = grammar.match(ops, last, false);
    }
    if (!match.error.empty() || !shows_damage(printout, ops, first, last)) {
      return does_not_fit(misfit);
    }
    lost += last - first;
    leave_out(ops, first, last);
    printout.losses.push_back("leaving out " + log_lines(ops[first]->line, ops[last - 1]->line) +
                              " as no whole run: " + misfit);
  }
  if (lost <= ops.size() / 2) return match.error;
  printout.losses.clear();
  return does_not_fit(first_misfit);
}

}  // namespace

std::string mark_runs_by_model(Printout& printout) {
  Tables& tables = printout.form.tables;
  const Models& models = printout.request.models;
  const Ops ops = ops_of(tables.begin(), tables.end());
  if (ops.empty()) {
    const Event& event = tables.front().events.front();
    return does_not_fit("it has no op of " + models.front().name + ", and starts with " +
                        detail::quoted_excerpt(event.tag) + " at " + log_line(event.line));
  }
  const Types types = types_in(models);
  if (printout.form.is_per_tag) return mark_tag_tables(printout, types);
  if (tables.size() > 2 && !printout.is_all_marked() && is_each_block_a_run(printout, ops.size())) {
    return {};
  }
  Grammar grammar(printout, ops.size());
  std::string error = printout.is_all_marked() ? mark_tables(printout, grammar)
                                               : mark_lines(printout, grammar, ops, types);
  if (error.empty() && grammar.may_be_cut() && !tables.back().has_total) {
    printout.losses.push_back("the last run may be cut off at " + log_line(ops.back()->line) +
                              ": its last ops fit an earlier place in the model too");
  }
  return error;
}

}  // namespace profwire::tool::micro
