// Finds the runs without the model. No run is split by times: they only show when to ask.
#include <algorithm>
#include <cstddef>
#include <cstdint>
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

// Returns the number of tags that the ops repeat a whole number of times, or 0.
std::size_t repeated_tags(const Ops& ops) {
  const std::size_t period = period_of_tags(ops);
  return period != ops.size() && ops.size() % period == 0 ? period : 0;
}

// A model may be a few equal layers of a few ops each. None is nothing but more than this many of
// either.
constexpr std::size_t a_few = 8;

// Whether the times repeat after `size` ops. The first run may be slow, so it is compared only if
// there are no two others.
bool times_repeat(const Ops& ops, std::size_t size) {
  std::uint64_t longer = 0;
  std::uint64_t shorter = 0;
  for (std::size_t i = std::min(2 * size, ops.size() - size); i != ops.size(); ++i) {
    longer += std::max(ops[i]->time, ops[i - size]->time);
    shorter += std::min(ops[i]->time, ops[i - size]->time);
  }
  return are_alike(longer, shorter);
}

// Returns the size of the shortest run that the ops repeat a whole number of times, or 0.
std::size_t repeated_run(const Ops& ops) {
  constexpr std::size_t most_multiples = 64;
  const std::size_t step = repeated_tags(ops);
  if (step == 0 || step > a_few) return step;
  for (std::size_t size = step; size <= std::min(ops.size() / 2, most_multiples * step);
       size += step) {
    if (ops.size() % size == 0 && times_repeat(ops, size)) return size;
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
  if (may_restart(ops) || repeated_tags(ops) > 1) return true;
  // A capture may start or end within a run.
  const std::size_t period = period_of_tags(ops);
  if (period != 1 && period <= ops.size() / 2 && times_repeat(ops, period)) return true;
  // That leaves two runs of which the first has lost its last line.
  const auto half = static_cast<std::ptrdiff_t>(ops.size() / 2);
  const auto is_alike = [](const Event* a, const Event* b) {
    return has_same_tag(a, b) && are_alike(a->time, b->time);
  };
  return half >= 2 &&
         std::equal(ops.begin(), ops.begin() + half, ops.begin() + half, ops.end() - 1, is_alike);
}

std::string lines_of(const Ops& ops) { return log_lines(ops.front()->line, ops.back()->line); }

// `blocks` is the number of equal blocks that the ops stand in.
std::string ask_for_runs(const Ops& ops, std::size_t blocks) {
  const std::string question =
      "the " + detail::counted(ops.size(), "op") + " at " + lines_of(ops) +
      " may be one run or several, and the log does not say how many; give "
      "the model with --model FILE, or their number";
  if (repeated_tags(ops) == 0 || may_restart(ops)) return question + " with --runs N";
  // Two equal blocks may be chance, and more are not.
  const std::size_t size = repeated_run(ops);
  const bool is_blocks = size == 0 || (blocks > 2 && size <= a_few);
  return question + ", most likely --runs " +
         std::to_string(is_blocks ? blocks : ops.size() / size);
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

std::size_t count_if_equal(const std::vector<Ops>& blocks, const Ops& ops) {
  return ops.size() == blocks.size() * longest_of(blocks).size() ? blocks.size() : 1;
}

bool is_each_table_one_run(const Tables& tables) {
  return std::all_of(tables.begin(), tables.end(), [](const Table& table) {
    return table.is_one_run || !has_an_op(table);
  });
}

std::string mark_given_runs(Printout& printout, const Ops& ops, const std::vector<Ops>& blocks) {
  const std::size_t runs = *printout.request.runs;
  const std::string start = "--runs " + std::to_string(runs) + " does not fit the log: ";
  const std::size_t size = ops.size() / runs;
  const auto is_whole_runs = [&](const Ops& block) {
    return size != 0 && block.size() % size == 0;
  };
  if (printout.form.is_per_tag || is_each_table_one_run(printout.form.tables) ||
      (printout.is_all_marked() && !std::all_of(blocks.begin(), blocks.end(), is_whole_runs))) {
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
  if (!is_per_tag && !printout.request.runs && !is_each_table_one_run(printout.form.tables)) {
    // A table holds several runs if it was printed after several. A few layers of one or two ops
    // are more common than that.
    const std::size_t size = repeated_run(longest);
    const bool repeats = size > 2 || (size != 0 && longest.size() / size > a_few);
    if (repeats || (blocks.size() == 1 && may_restart(longest))) {
      return ask_for_runs(ops, count_if_equal(blocks, ops));
    }
  }
  const auto streams = [](const Event* op) { return may_end_a_run(op->tag); };
  for (const Ops& block : blocks) {
    if (is_per_tag && std::any_of(block.begin(), block.end(), streams)) continue;
    if (!std::equal(block.begin(), block.end(), longest.begin(), has_same_tag) ||
        (is_per_tag && block.size() != longest.size())) {
      return log_line(block.front()->line) + " and " + log_line(longest.front()->line) +
             " are in tables with different ops, as of two models; pick one table with --dump N, "
             "or give the models with --model FILE";
    }
    if (block.size() == longest.size() || streams(block.back())) continue;
    leave_out(block, 0, block.size());
    printout.losses.push_back("the table with " + lines_of(block) +
                              " is cut short beside the others, and is left out");
  }
  return {};
}

// A streaming model's runs are the starts of its longest. Blocks show that if there are many, and
// the longest comes again or has its last op only once.
bool shows_runs_of_a_stream(const std::vector<Ops>& blocks) {
  const Ops& longest = longest_of(blocks);
  std::size_t whole = 0;
  for (const Ops& block : blocks) {
    if (!std::equal(block.begin(), block.end(), longest.begin(), has_same_tag)) return false;
    if (block.size() == longest.size()) ++whole;
  }
  const auto is_last_tag = [&](const Event* op) { return has_same_tag(op, longest.back()); };
  return blocks.size() > 2 && whole != blocks.size() &&
         (whole > 1 || std::count_if(longest.begin(), longest.end(), is_last_tag) == 1);
}

// The longest block is taken for a run. It takes a second one, or a short run, to show that.
std::string mark_blocks(Printout& printout, const Ops& ops, const std::vector<Ops>& blocks) {
  const Ops& longest = longest_of(blocks);
  const auto repeats = [&](const Ops& block) {
    return block.size() == longest.size() && repeated_run(block) != 0;
  };
  if ((may_restart(longest) && !shows_runs_of_a_stream(blocks)) ||
      std::any_of(blocks.begin(), blocks.end(), repeats)) {
    return ask_for_runs(ops, count_if_equal(blocks, ops));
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
      if (!starts_block[++end]) continue;
      last = end;
      if (end != ops.size() && may_restart({ops[first], ops[end - 1], ops[end]})) break;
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
  // One stray line can cut a run into two halves with the same tags, but not with the same times.
  const bool may_be_halves = !has_like_times && ops.size() > runs && period_of_tags(longest) == 1;
  if (runs < 2 || lost > ops.size() / 2 || may_be_halves) return ask_for_runs(ops, 1);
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
  const bool are_marked = printout.is_all_marked() || is_each_table_one_run(tables);
  if (are_marked ? runs.value_or(blocks.size()) == blocks.size()
                 : runs == blocks.size() && may_restart(ops)) {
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
