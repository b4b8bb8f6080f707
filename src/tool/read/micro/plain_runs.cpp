// Finds the runs without the model. Times only ever decide whether to ask, and what to suggest.
#include <algorithm>
#include <cstddef>
#include <set>
#include <string_view>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

bool has_same_tag(const Event* a, const Event* b) { return a->tag == b->tag; }

// Returns the least distance at which all tags repeat, by Knuth, Morris and Pratt's table.
// Pre: there are ops.
std::size_t period_of_tags(const Ops& ops) {
  std::vector<std::size_t> border(ops.size());
  for (std::size_t i = 1, size = 0; i != ops.size(); ++i) {
    while (size != 0 && !has_same_tag(ops[i], ops[size])) size = border[size - 1];
    if (has_same_tag(ops[i], ops[size])) ++size;
    border[i] = size;
  }
  return ops.size() - border.back();
}

// Returns the least distance at which the tags and nearly all times repeat, or 0.
std::size_t period_of_times(const Ops& ops) {
  constexpr std::size_t most_multiples = 64;
  const std::size_t step = period_of_tags(ops);
  for (std::size_t period = step; period <= std::min(ops.size() / 2, most_multiples * step);
       period += step) {
    std::size_t unlike = 0;
    for (std::size_t i = period; i != ops.size(); ++i) {
      if (!are_alike(ops[i]->time, ops[i - period]->time)) ++unlike;
    }
    if (unlike * 5 <= ops.size() - period) return period;
  }
  return 0;
}

// Whether the first op follows a place where a streaming model may have ended its run.
bool may_restart(const Ops& ops) {
  return std::adjacent_find(ops.begin(), ops.end(), [&](const Event* op, const Event* next) {
           return may_end_a_run(op->tag) && has_same_tag(next, ops.front());
         }) != ops.end();
}

// Several runs have their last op earlier too: with a like time, or followed by their first op.
bool may_be_several_runs(const Ops& ops) {
  const Event* const last = ops.back();
  bool has_ended = false;
  for (std::size_t i = 0; i + 1 != ops.size(); ++i) {
    if (has_same_tag(ops[i], last)) {
      if (are_alike(ops[i]->time, last->time)) return true;
      has_ended = true;
    } else if (has_ended && has_same_tag(ops[i], ops.front())) {
      return true;
    }
  }
  const std::size_t period = period_of_tags(ops);
  if (may_restart(ops) || (period != 1 && period <= ops.size() / 2)) return true;
  // That leaves two runs of which the first has lost its last line.
  const auto half = static_cast<std::ptrdiff_t>(ops.size() / 2);
  const auto is_alike = [](const Event* a, const Event* b) {
    return has_same_tag(a, b) && are_alike(a->time, b->time);
  };
  return half >= 2 &&
         std::equal(ops.begin(), ops.begin() + half, ops.begin() + half, ops.end() - 1, is_alike);
}

// `fewest` is the number of runs if `sample` is one.
std::string ask_for_runs(const Ops& ops, const Ops& sample, std::size_t fewest) {
  std::size_t period = period_of_times(sample);
  if (period == 0) period = period_of_tags(sample);
  const std::string start = "the " + detail::counted(ops.size(), "op") + " at " +
                            log_lines(ops.front()->line, ops.back()->line) + " may be " +
                            detail::counted(fewest, "run") + " or ";
  const std::string cure =
      ", and the log does not say which; give the model with --model FILE, or ";
  if (period == sample.size() || ops.size() % period != 0) {
    return start + "more, perhaps with lines lost" + cure +
           "the number of whole runs with --runs N";
  }
  // Two equal blocks may be chance, and more are not.
  const std::size_t most = ops.size() / period;
  return start + std::to_string(most) + cure + "their number, most likely --runs " +
         std::to_string(fewest > 2 ? fewest : most);
}

// The ops of each table that has any.
std::vector<Ops> blocks_of(Tables& tables) {
  std::vector<Ops> blocks;
  for (auto table = tables.begin(); table != tables.end(); ++table) {
    if (has_an_op(*table)) blocks.push_back(ops_of(table, table + 1));
  }
  return blocks;
}

const Ops& longest_of(const std::vector<Ops>& blocks) {
  return *std::max_element(blocks.begin(), blocks.end(), [](const Ops& a, const Ops& b) {
    return a.size() < b.size();
  });
}

std::string lines_of(const Ops& ops) { return log_lines(ops.front()->line, ops.back()->line); }

std::string mark_given_runs(Printout& printout, const Ops& ops, const std::vector<Ops>& blocks) {
  const std::size_t runs = *printout.request.runs;
  const std::string start = "--runs " + std::to_string(runs) + " does not fit the log: ";
  const std::size_t size = ops.size() / runs;
  const auto is_whole_runs = [&](const Ops& block) {
    return size != 0 && block.size() % size == 0;
  };
  if (printout.is_all_marked() &&
      (printout.form.is_per_tag || !std::all_of(blocks.begin(), blocks.end(), is_whole_runs))) {
    return start + "it marks " + detail::counted(blocks.size(), "run") + " itself";
  }
  if (ops.size() % runs != 0) {
    return start + "its " + detail::counted(ops.size(), "op") + " do not divide by that";
  }
  for (std::size_t i = 0; i != ops.size(); ++i) {
    ops[i]->starts_run = i % size == 0;
    if (has_same_tag(ops[i], ops[i % size])) continue;
    return start + log_line(ops[i]->line) + " has " + detail::quoted_excerpt(ops[i]->tag) +
           " where the first run has " + detail::quoted_excerpt(ops[i % size]->tag);
  }
  return {};
}

// Each table is a run. It has the ops of the longest, or stops where a streaming model may.
std::string mark_each_table(Printout& printout, const Ops& ops, std::vector<Ops> blocks) {
  const bool is_per_tag = printout.form.is_per_tag;
  for (Ops& block : blocks) {
    block.front()->starts_run = true;
    if (!is_per_tag) continue;
    std::sort(block.begin(), block.end(), [](auto* a, auto* b) { return a->tag < b->tag; });
  }
  const Ops& longest = longest_of(blocks);
  if (!is_per_tag && !printout.request.runs) {
    // Equal layers of one or two ops are more common than models that short.
    constexpr std::size_t fewest_ops = 3;
    if (period_of_times(longest) >= fewest_ops || (blocks.size() == 1 && may_restart(longest))) {
      return ask_for_runs(ops, longest, blocks.size());
    }
  }
  const auto streams = [](const Event* op) { return may_end_a_run(op->tag); };
  for (const Ops& block : blocks) {
    if (is_per_tag && std::any_of(block.begin(), block.end(), streams)) continue;
    if (!std::equal(block.begin(), block.end(), longest.begin(), has_same_tag) ||
        (is_per_tag && block.size() != longest.size())) {
      return log_line(block.front()->line) + " and " + log_line(longest.front()->line) +
             " are in tables with different ops, as of two models; pick one table with --dump N, "
             "or "
             "give the models with --model FILE";
    }
    if (block.size() == longest.size() || streams(block.back())) continue;
    leave_out(block, 0, block.size());
    printout.losses.push_back("the table with " + lines_of(block) +
                              " is cut short beside the others, and is left out");
  }
  return {};
}

// The longest block is taken for a run. It takes a second one, or a short run, to show that.
std::string mark_blocks(Printout& printout, const Ops& ops, const std::vector<Ops>& blocks) {
  const Ops& longest = longest_of(blocks);
  const std::size_t period = period_of_tags(longest);
  const bool repeats = period != longest.size() && longest.size() % period == 0;

  if (may_restart(longest) || (repeats && may_be_several_runs(longest))) {
    const bool are_equal = ops.size() == blocks.size() * longest.size();
    return ask_for_runs(ops, are_equal ? longest : ops, are_equal ? blocks.size() : 1);
  }
  std::vector<bool> starts_block(ops.size() + 1, false);
  std::size_t count = 0;
  for (const Ops& block : blocks) starts_block[count += block.size()] = true;

  Doubts losses;
  std::size_t runs = 0;
  std::size_t lost = 0;
  bool has_like_times = true;
  for (std::size_t first = 0, last = 0; first != ops.size(); first = last) {
    // A run goes on past other output for as long as it has the ops of the longest block.
    std::size_t end = first;
    bool is_alike = true;
    while (end != ops.size() && end - first != longest.size() &&
           has_same_tag(ops[end], longest[end - first])) {
      is_alike &= are_alike(ops[end]->time, longest[end - first]->time);
      if (starts_block[++end]) last = end;
    }
    if (last != first && (last - first == longest.size() || may_end_a_run(ops[last - 1]->tag))) {
      ops[first]->starts_run = true;
      if (ops[first] != longest.front()) has_like_times = is_alike;
      ++runs;
      continue;
    }
    if (last == first) {
      for (++last; !starts_block[last];) ++last;
    }
    lost += last - first;
    leave_out(ops, first, last);
    losses.push_back("leaving out " + log_lines(ops[first]->line, ops[last - 1]->line) +
                     " as no whole run");
  }
  // Where all ops have one tag, only their times show that two blocks are the same ops.
  if (runs < 2 || lost > ops.size() / 2 || (period == 1 && !has_like_times && ops.size() > runs)) {
    return ask_for_runs(ops, ops, 1);
  }
  printout.losses.insert(printout.losses.end(), losses.begin(), losses.end());
  return {};
}

}  // namespace

std::string mark_runs_without_model(Printout& printout) {
  Tables& tables = printout.form.tables;
  // A program may time its steps with the profiler alone. They then stand for the ops.
  if (std::none_of(tables.begin(), tables.end(), has_an_op)) {
    for (Table& table : tables) {
      for (Event& event : table.events) {
        event.is_op = !names_invoke(event.tag) || table.events.size() == 1;
      }
      table.events.back().is_op |= !has_an_op(table);
    }
  }
  const Ops ops = ops_of(tables.begin(), tables.end());
  const std::vector<Ops> blocks = blocks_of(tables);
  const std::optional<std::size_t> runs = printout.request.runs;
  if (printout.is_all_marked() && runs.value_or(blocks.size()) == blocks.size()) {
    return mark_each_table(printout, ops, blocks);
  }
  if (runs) return mark_given_runs(printout, ops, blocks);
  const bool are_equal = blocks.size() > 1 && ops.size() == blocks.size() * blocks.front().size() &&
                         period_of_tags(ops) == blocks.front().size();
  if (are_equal || may_be_several_runs(ops)) return mark_blocks(printout, ops, blocks);
  ops.front()->starts_run = true;
  return {};
}

}  // namespace profwire::tool::micro
