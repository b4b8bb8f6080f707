#include "tool/read/micro/grammar.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/common/phrases.hpp"

namespace profwire::tool::micro {
namespace {

// A real model takes fewer than 20 units for each op.
constexpr std::size_t work_per_op = 200;
constexpr std::size_t work_to_start = 1'000'000;

std::string subgraph_name(const Model& model, std::size_t index) {
  return std::string(model.subgraphs[index].name.substr(0, TextStore::default_clip_bytes));
}

}  // namespace

Grammar::Grammar(Printout& printout, std::size_t op_count)
    : printout_(printout),
      models_(printout.request.models),
      work_left_(work_to_start + work_per_op * op_count) {}

const std::vector<Model::Op>& Grammar::ops_in(const Parse& parse, std::size_t subgraph) const {
  return models_[parse.model].subgraphs[subgraph].ops;
}

// Moves the parse past the event, in each way that the model allows.
void Grammar::take(Parse parse, const Event& event) {
  Frame& frame = parse.stack.back();
  const std::vector<Model::Op>& ops = ops_in(parse, frame.subgraph);
  spend(1);
  if (frame.next == ops.size() || ops[frame.next].type != event.tag) return;
  const Model::Op& op = ops[frame.next];
  if (frame.caller != nullptr) {
    // Times in a vendor's unit were each rounded.
    const std::uint64_t rounding = printout_.form.tables.front().nanoseconds;
    const std::uint64_t least = event.time - std::min(event.time, rounding);
    was_too_long_ |= least > frame.time_left;
    if (least > frame.time_left) return;
    frame.time_left -= least;
  }
  steps_.push_back({parse.last_step,
                    frame.has_twin ? frame.caller : nullptr,
                    parse.model,
                    static_cast<std::uint32_t>(frame.subgraph),
                    static_cast<std::uint32_t>(frame.next++),
                    frame.caller != nullptr});
  parse.last_step = steps_.size() - 1;

  const std::uint64_t time = event.never_ended ? UINT64_MAX : event.time;
  if (op.type == "WHILE" && op.callees.size() == 2) {
    return call(std::move(parse), {&op, op.callees[0], time});
  }
  if (op.type == "IF" && op.callees.size() == 2) {
    const auto& one = ops_in(parse, op.callees[0]);
    const auto& other = ops_in(parse, op.callees[1]);
    const auto is_twin = [&](const Model::Op& a, const Model::Op& b) {
      spend(1);
      return a.type == b.type && a.callees == b.callees;
    };
    const bool are_twins = std::equal(one.begin(), one.end(), other.begin(), other.end(), is_twin);
    if (!are_twins) call(parse, {&op, op.callees[1], time});
    return call(std::move(parse), {&op, op.callees[0], time, false, are_twins && &one != &other});
  }
  if (op.type == "CALL_ONCE" && op.callees.size() == 1) call(parse, {&op, op.callees[0], time});
  if (may_end_a_run(op.type)) {
    moved_.push_back(parse);
    moved_.back().stack.clear();
  }
  moved_.push_back(std::move(parse));
}

void Grammar::call(Parse parse, Frame frame) {
  spend(parse.stack.size());
  parse.stack.push_back(frame);
  moved_.push_back(std::move(parse));
}

// Takes each parse out of the subgraphs that it has come to the end of.
void Grammar::finish_subgraphs() {
  while (!moved_.empty() && work_left_ != 0) {
    Parse parse = std::move(moved_.back());
    moved_.pop_back();
    while (!parse.stack.empty()) {
      const Frame done = parse.stack.back();
      if (done.next != ops_in(parse, done.subgraph).size()) break;
      parse.stack.pop_back();
      if (done.caller == nullptr || done.caller->type != "WHILE") continue;
      const std::size_t condition = done.caller->callees[0];
      const std::size_t body = done.caller->callees[1];
      if (done.is_body) {
        parse.stack.push_back({done.caller, condition, done.time_left});
      } else if (!ops_in(parse, condition).empty() || !ops_in(parse, body).empty()) {
        call(parse, {done.caller, body, done.time_left, true});
      }
    }
    keep(std::move(parse));
  }
}

// Two parses at the same place have the same future, so one stands for both.
void Grammar::keep(Parse parse) {
  const auto is_same = [](const Frame& a, const Frame& b) {
    return std::tie(a.caller, a.subgraph, a.next, a.time_left, a.is_body) ==
           std::tie(b.caller, b.subgraph, b.next, b.time_left, b.is_body);
  };
  const std::vector<Frame>& stack = parse.stack;
  for (Parse& kept : settled_) {
    spend(1 + stack.size());
    if ((stack.empty() || kept.model == parse.model) &&
        std::equal(stack.begin(), stack.end(), kept.stack.begin(), kept.stack.end(), is_same)) {
      if (kept.last_step != parse.last_step && kept.rival_line == 0) kept.rival_line = line_;
      return;
    }
  }
  settled_.push_back(std::move(parse));
}

// Returns whether one parse ends a run at the current op, while another has placed it otherwise.
bool Grammar::note_open_run() {
  for (Parse& parse : settled_) {
    const auto is_rival = [&](const Parse& other) { return other.last_step != parse.last_step; };
    if (!parse.stack.empty() || std::none_of(settled_.begin(), settled_.end(), is_rival)) continue;
    ++parse.open_runs;
    return true;
  }
  return false;
}

// Returns, for example, `kws.tflite has "ADD:2" of subgraph 1`.
std::string Grammar::expected_by(const Parse& parse) const {
  const Frame frame = parse.stack.empty() ? Frame{nullptr, 0, 0} : parse.stack.back();
  const std::vector<Model::Op>& ops = ops_in(parse, frame.subgraph);
  const std::string& model = models_[parse.model].name;
  if (ops.empty()) return model + " has no ops";
  const std::string type(ops[frame.next].type.substr(0, TextStore::default_clip_bytes));
  return model + (parse.stack.empty() ? " starts with " : " has ") +
         detail::quoted_excerpt(type + ":" + std::to_string(frame.next)) +
         (frame.caller != nullptr ? " of subgraph " + std::to_string(frame.subgraph) : "");
}

// The parse has read the ops before ops[read], of which those before ops[end] are whole runs.
void Grammar::place(const Parse& parse, const Ops& ops, std::size_t read, std::size_t end) {
  for (std::size_t at = parse.last_step; at != none; at = steps_[at].previous) {
    if (--read >= end) continue;
    const Step& step = steps_[at];
    Event& event = *ops[read];
    event.model = step.model;
    event.index = step.node;
    event.starts_run = !step.is_called && step.node == 0;
    event.list = 0;
    const Model& model = models_[step.model];
    event.layer =
        step.twins == nullptr ? &model.subgraphs[step.subgraph].ops[step.node].layer : nullptr;
    if (!step.is_called) continue;
    List list{Role::subgraph,
              subgraph_name(model, step.subgraph),
              static_cast<std::int32_t>(step.subgraph),
              step.model};
    if (step.twins != nullptr) {
      list.name += " or " + subgraph_name(model, step.twins->callees[1]);
      list.subgraph_index.reset();
    }
    event.list = printout_.number_of(list);
  }
}

Grammar::Match Grammar::match(const Ops& ops, std::size_t first, bool one_run_only) {
  steps_.clear();
  if (first != ops.size()) is_last_run_open_ = false;
  std::vector<Parse> parses(1);
  std::size_t at = first;
  for (; at != ops.size(); ++at) {
    line_ = ops[at]->line;
    was_too_long_ = false;
    for (const Parse& parse : parses) {
      spend(parse.stack.size());
      if (!parse.stack.empty()) {
        take(parse, *ops[at]);
      } else if (at == first || !one_run_only) {
        for (std::uint32_t model = 0; model != models_.size(); ++model) {
          take({{{nullptr, 0, 0}}, model, parse.last_step, at, parse.rival_line, parse.open_runs},
               *ops[at]);
        }
      }
    }
    finish_subgraphs();
    if (work_left_ == 0) {
      return {first,
              {},
              false,
              "by " + log_line(line_) + ", the ops fit " + models_.front().name +
                  " in too many ways to follow; profwire's recorder records what calls what"};
    }
    is_last_run_open_ = note_open_run();
    if (settled_.empty()) break;
    parses.swap(settled_);
    settled_.clear();
  }

  const auto whole = std::find_if(parses.begin(), parses.end(), [](const Parse& parse) {
    return parse.stack.empty();
  });
  const Parse& best = whole != parses.end() ? *whole : parses.front();
  Match match;
  match.end = best.stack.empty() ? at : best.run_start;
  if (at != ops.size()) {
    match.misfit = log_line(line_) + " has " + detail::quoted_excerpt(ops[at]->tag) +
                   (was_too_long_ ? ", which takes longer than what is left of its caller's time"
                                  : " where " + expected_by(best));
  } else if (match.end != at) {
    match.is_cut = true;
    match.misfit = "the ops end at " + log_line(line_) + ", where " + expected_by(best) + " next";
  }
  if (one_run_only && !match.misfit.empty()) return match;
  if (best.rival_line != 0) {
    match.error =
        "the ops up to " + log_line(best.rival_line) +
        " fit in two ways, as ops of different subgraphs, runs or models, and their times "
        "allow both; a line after each run marks the runs, and profwire's recorder records what "
        "calls what";
  }
  open_runs_ += best.open_runs;
  place(best, ops, at, match.end);
  return match;
}

}  // namespace profwire::tool::micro
