// Finds the runs with the models. A run is subgraph 0. A WHILE is followed by its condition, and
// then by its body and its condition any number of times; an IF by one branch; a CALL_ONCE by its
// subgraph or by nothing. What an op calls cannot take longer than the op.
//
// All parses that are still possible advance together, one op at a time, so nothing backtracks.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <utility>

#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

constexpr std::size_t no_step = SIZE_MAX;

struct Frame {
  const Model::Subgraph* subgraph;
  const Model::Op* caller = nullptr;
  std::uint64_t time_left = UINT64_MAX;  // of the caller's
  bool is_body = false;
  const Model::Subgraph* twin = nullptr;  // the IF's other branch, if it has the same ops
  std::size_t next = 0;

  bool is_done() const { return next == subgraph->ops.size(); }
  bool operator==(const Frame& other) const {
    return std::tie(subgraph, caller, time_left, is_body, next) ==
           std::tie(other.subgraph, other.caller, other.time_left, other.is_body, other.next);
  }
};

// Where a parse has placed an op.
struct Step {
  std::size_t previous;
  const Layer* layer;
  const Model::Subgraph* twin;
  bool is_called;
  bool may_go_on = false;
};

struct Parse {
  std::vector<Frame> stack;  // empty between runs
  const Model* model = nullptr;
  std::size_t last_step = no_step;
  std::size_t run_start = 0;
  std::size_t rival_line = 0;  // where it met a parse with another past, if it has
};

struct Grammar {
  Printout& printout;
  std::vector<Step> steps = {};
  std::vector<Parse> moved = {};  // past the current op
  std::size_t line = 0;

  void spend(std::size_t work) { printout.work_left -= std::min(work, printout.work_left); }

  // Moves the parse past the event, in each way that the model allows.
  void take(Parse parse, const Event& event) {
    spend(parse.stack.size());
    Frame& frame = parse.stack.back();
    if (frame.is_done() || frame.subgraph->ops[frame.next].type != event.tag) return;
    const Model::Op& op = frame.subgraph->ops[frame.next++];
    // Times in a vendor's unit were each rounded.
    const std::uint64_t least =
        event.time - std::min<std::uint64_t>(event.time, printout.nanoseconds());
    if (least > frame.time_left) return;
    if (frame.caller != nullptr) frame.time_left -= least;
    steps.push_back({parse.last_step, &op.layer, frame.twin, frame.caller != nullptr});
    parse.last_step = steps.size() - 1;

    const std::uint64_t time = event.never_ended ? UINT64_MAX : event.time;
    const auto callee = [&](std::size_t i) { return &parse.model->subgraphs[op.callees[i]]; };
    if (op.type == "IF" && callee(0) != callee(1)) {
      const bool is_twin = are_twins(callee(0)->ops, callee(1)->ops);
      if (is_twin) return call(parse, {callee(0), &op, time, false, callee(1)});
      call(parse, {callee(1), &op, time});
    }
    if (op.type == "IF" || op.type == "WHILE") return call(parse, {callee(0), &op, time});
    if (op.type == "CALL_ONCE") call(parse, {callee(0), &op, time});
    settle(parse);
    if (may_end_a_run(op.type)) keep({{}, nullptr, parse.last_step, 0, parse.rival_line});
  }

  bool are_twins(const std::vector<Model::Op>& one, const std::vector<Model::Op>& other) {
    return std::equal(one.begin(), one.end(), other.begin(), other.end(), [&](auto& a, auto& b) {
      spend(1);
      return a.type == b.type && a.callees == b.callees;
    });
  }

  void call(Parse parse, const Frame& frame) {
    parse.stack.push_back(frame);
    settle(std::move(parse));
  }

  // Takes the parse out of the subgraphs that it has come to the end of.
  void settle(Parse parse) {
    spend(parse.stack.size());
    while (!parse.stack.empty() && parse.stack.back().is_done() && printout.work_left != 0) {
      const Frame done = parse.stack.back();
      parse.stack.pop_back();
      if (done.caller == nullptr || done.caller->type != "WHILE") continue;
      const Model::Subgraph& condition = parse.model->subgraphs[done.caller->callees[0]];
      const Model::Subgraph& body = parse.model->subgraphs[done.caller->callees[1]];
      if (done.is_body) {
        parse.stack.push_back({&condition, done.caller, done.time_left});
      } else if (!condition.ops.empty() || !body.ops.empty()) {
        call(parse, {&body, done.caller, done.time_left, true});
      }
    }
    keep(std::move(parse));
  }

  // Two parses at the same place have the same future, so one stands for both.
  void keep(Parse parse) {
    for (Parse& kept : moved) {
      spend(1 + parse.stack.size());
      if (!(kept.stack == parse.stack)) continue;
      if (kept.last_step != parse.last_step && kept.rival_line == 0) kept.rival_line = line;
      return;
    }
    moved.push_back(std::move(parse));
  }

  // The parse has read the ops before ops[read], of which those before ops[end] are whole runs.
  void place(const Parse& parse, const Ops& ops, std::size_t read, std::size_t end) {
    for (std::size_t at = parse.last_step; at != no_step; at = steps[at].previous) {
      if (--read >= end) continue;
      const auto& [previous, layer, twin, is_called, may_go_on] = steps[at];
      Event& event = *ops[read];
      event.model = layer->model;
      event.index = layer->node;
      event.layer = twin == nullptr ? layer : nullptr;
      event.starts_run = !is_called && layer->node == 0;
      event.may_go_on = may_go_on;
      event.list = 0;
      if (!is_called) continue;
      std::string name(layer->subgraph_name.substr(0, TextStore::default_clip_bytes));
      if (twin != nullptr) name.append(" or ").append(twin->name, 0, TextStore::default_clip_bytes);
      const std::optional index = static_cast<std::int32_t>(layer->subgraph);
      event.list = printout.number_of(
          {Role::subgraph, name, twin == nullptr ? index : std::nullopt, layer->model});
    }
  }
};

// Returns, for example, `kws.tflite has "ADD:2" of subgraph 1`.
std::string expected_by(const Parse& parse, const Model& first_model) {
  if (parse.stack.empty()) return first_model.name + " starts with another op";
  const Layer& op = parse.stack.back().subgraph->ops[parse.stack.back().next].layer;
  return parse.model->name + " has " +
         quoted_excerpt(std::string(op.type.substr(0, 64)) + ":" + std::to_string(op.node)) +
         (op.subgraph != 0 ? " of subgraph " + std::to_string(op.subgraph) : "");
}

std::string cannot_follow(std::size_t line, const char* ways) {
  return "the ops up to " + log_line(line) + " and their times fit the model in " + ways +
         " ways; a line after each run marks the runs, and profwire's recorder records what calls "
         "what";
}

struct Match {
  std::size_t end = 0;      // of the whole runs
  std::string misfit = {};  // why the ops from `end` on are no run; empty if there are none
  bool is_cut = false;      // they fit, but end too soon
  std::string error = {};   // why the log cannot be read at all
};

// Matches ops[first] and those after it, and marks those of the whole runs.
Match match_ops(Printout& printout, const Ops& ops, std::size_t first, bool one_run_only) {
  const Models& models = printout.request.models;
  const auto is_whole = [](const Parse& parse) { return parse.stack.empty(); };
  Grammar grammar{printout};
  std::vector<Parse> parses(1);
  std::size_t at = first;
  for (; at != ops.size(); ++at) {
    grammar.line = ops[at]->line;
    for (const Parse& parse : parses) {
      if (!is_whole(parse)) grammar.take(parse, *ops[at]);
      if (!is_whole(parse) || (one_run_only && at != first)) continue;
      for (const Model& model : models) {
        const Frame run{&model.subgraphs.front()};
        grammar.take({{run}, &model, parse.last_step, at, parse.rival_line}, *ops[at]);
      }
    }
    if (printout.work_left == 0) return {first, {}, false, cannot_follow(grammar.line, "too many")};
    if (grammar.moved.empty()) break;
    parses = std::exchange(grammar.moved, {});
    // A parse between runs comes first.
    std::stable_partition(parses.begin(), parses.end(), is_whole);
    const std::size_t step = parses.front().last_step;
    const auto is_rival = [&](const Parse& other) { return other.last_step != step; };
    grammar.steps[step].may_go_on = is_whole(parses.front()) && has_any(parses, is_rival);
  }

  const Parse& best = parses.front();
  Match match{is_whole(best) ? at : best.run_start};
  const std::string expected = expected_by(best, models.front());
  if (at != ops.size()) {
    match.misfit =
        log_line(grammar.line) + " has " + quoted_excerpt(ops[at]->tag) + " where " + expected;
    if (best.stack.size() > 1) match.misfit += ", or takes longer than its caller allows";
  } else if (match.end != at) {
    match.is_cut = true;
    match.misfit = "the ops end at " + log_line(grammar.line) + ", where " + expected + " next";
  }
  if (one_run_only && !match.misfit.empty()) return match;
  if (best.rival_line != 0) match.error = cannot_follow(best.rival_line, "two");
  grammar.place(best, ops, at, match.end);
  return match;
}

std::string does_not_fit(const std::string& cause) {
  return "the log does not fit the model: " + cause;
}

// A table of tags has no order to match. It is a run of the model with the most types, of those
// whose types it has. A streaming model's run may lack some.
Match match_tags(Table& table, const Models& models) {
  OpTypes tags;
  for (const Event& row : table.events) tags.insert(row.tag);
  const bool streams = has_any(tags, may_end_a_run);
  std::string misfit = " has the ops of no run";
  const Model* best = nullptr;
  std::size_t most_types = 0;
  for (const Model& model : models) {
    std::size_t count = 0;
    for (const auto& [type, ops] : model.subgraphs.front().types) {
      count += tags.count(type);
      if (tags.count(type) != 0 || streams) continue;
      misfit = " lacks " + quoted_excerpt(type) + " of " + model.name;
      count = 0;
      break;
    }
    if (count > most_types) best = &model;
    most_types = std::max(most_types, count);
  }
  if (best == nullptr) return {0, table.name() + misfit};
  for (Event& row : table.events) row.model = best->number;
  first_op(table.events)->starts_run = true;
  return {};
}

// A table is one run if it can be. It holds several if ClearEvents() was not called.
std::string mark_tables(Printout& printout) {
  for (Table& table : printout.tables) {
    const Ops ops = ops_of(table);
    if (ops.empty()) continue;
    Match match = printout.is_per_tag ? match_tags(table, printout.request.models)
                                      : match_ops(printout, ops, 0, true);
    if (!match.misfit.empty() && !printout.is_per_tag) match = match_ops(printout, ops, 0, false);
    if (!match.error.empty()) return match.error;
    if (match.misfit.empty()) continue;
    if (!match.is_cut) return does_not_fit(match.misfit);
    leave_out(printout, ops, "the table is cut short, as " + match.misfit);
  }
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
    const bool may_leave_out = match.error.empty() && is_damage && 2 * lost <= ops.size();
    if (!may_leave_out) return does_not_fit(failed.misfit);
    leave_out(printout, Ops(ops.data() + failed.end, ops.data() + next), failed.misfit);
  }
  return match.error;
}

// Whether the last run, unlike all others, could also be the start of a longer one. That is how a
// log looks that is cut within a loop whose body has the same ops as what follows the loop.
bool may_be_cut(const Ops& ops) {
  return find_where(ops, [](const Event* op) { return op->may_go_on; }) == ops.end() - 1;
}

}  // namespace

std::string mark_runs_by_model(Printout& printout, const Ops& ops) {
  Tables& tables = printout.tables;
  const Models& models = printout.request.models;
  if (ops.empty()) return does_not_fit("it has no op of " + models.front().name);
  const OpTypes types = op_types_of(models);
  for (const Event* const op : ops) {
    if (types.count(op->tag) != 0) continue;
    return does_not_fit("it has " + tag_at_line(*op) + ", which " + models.front().name + " lacks");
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
  const bool is_each_a_run =
      !is_marked && tables.size() > 2 && std::all_of(tables.begin(), tables.end(), is_a_run);
  if (is_each_a_run && !may_be_cut(ops)) return {};
  std::string error = is_marked ? mark_tables(printout) : mark_lines(printout, ops);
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
