// Finds the runs without the model. Each table is a run, and so is each block of Log() where the
// blocks have the same ops. Any other lines of Log() are one run. No run is split by times: they
// only show when to ask.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

using Blocks = std::vector<Ops>;  // the ops of each table that has any

// A model may be a few equal layers of a few ops each, but not more than this many.
constexpr std::size_t a_few = 8;

bool has_same_tag(const Event* a, const Event* b) { return a->tag == b->tag; }
bool is_alike(const Event* a, const Event* b) {
  return has_same_tag(a, b) && are_alike(a->time, b->time);
}
bool streams(const Event* op) { return may_end_a_run(op->tag); }

// Returns the least distance at which all tags repeat, by Knuth, Morris and Pratt's table.
std::size_t period_of_tags(const Ops& ops) {
  std::vector<std::size_t> border(ops.size());
  for (std::size_t i = 1, size = 0; i != ops.size(); ++i) {
    while (size != 0 && !has_same_tag(ops[i], ops[size])) size = border[size - 1];
    if (has_same_tag(ops[i], ops[size])) ++size;
    border[i] = size;
  }
  return ops.size() - border.back();
}

// Returns the size of the shortest run that the ops repeat a whole number of times, or 0. A few
// ops must repeat their times too. The first run may be slow, so of three or more it is left out.
std::size_t repeated_run(const Ops& ops) {
  const std::size_t step = period_of_tags(ops);
  const std::size_t longest_run = std::min(ops.size() / 2, 64 * step);  // which bounds the work
  for (std::size_t size = step; size <= longest_run; size += step) {
    if (ops.size() % size != 0) continue;
    std::uint64_t longer = 0;
    std::uint64_t shorter = 0;
    for (std::size_t i = std::min(2 * size, ops.size() - size); i != ops.size(); ++i) {
      longer += std::max(ops[i]->time, ops[i - size]->time);
      shorter += std::min(ops[i]->time, ops[i - size]->time);
    }
    if (step > a_few || are_alike(longer, shorter)) return size;
  }
  return 0;
}

// Whether the first op follows a place where a streaming model may have ended its run.
bool may_restart(const Ops& ops) {
  const auto restarts = [&](auto* a, auto* b) { return streams(a) && b->tag == ops[0]->tag; };
  return std::adjacent_find(ops.begin(), ops.end(), restarts) != ops.end();
}

// Several runs have their last tag earlier too: with a like time, or with their first tag after it.
// A capture may also start or end within a run, or the first of two may have lost its last line.
bool may_be_several_runs(const Ops& ops) {
  bool has_ended = false;
  for (std::size_t i = 0; i + 1 != ops.size(); ++i) {
    const bool may_end = has_same_tag(ops[i], ops.back());
    if (is_alike(ops[i], ops.back())) return true;
    if (has_ended && !may_end && has_same_tag(ops[i], ops.front())) return true;
    has_ended |= may_end;
  }
  const std::size_t period = period_of_tags(ops);
  const std::size_t half = ops.size() / 2;
  if (period != 1 && period <= half && (period > 2 || is_alike(ops[1], ops[3]))) return true;
  const auto middle = ops.begin() + static_cast<std::ptrdiff_t>(half);
  return may_restart(ops) ||
         (half >= 2 && std::equal(ops.begin(), middle, middle, ops.end() - 1, is_alike));
}

const Ops& longest_of(const Blocks& blocks) {
  const auto is_shorter = [](const Ops& a, const Ops& b) { return a.size() < b.size(); };
  return *std::max_element(blocks.begin(), blocks.end(), is_shorter);
}

std::string ask_for_runs(const Ops& ops, const Blocks& blocks) {
  std::string question = "the " + counted(ops.size(), "op") + " at " + lines_of(ops) +
                         " may be one run or several, and the log does not say how many; give "
                         "the model with --model FILE, or their number";
  const std::size_t size = repeated_run(ops);
  if (size == 0 || may_restart(ops)) return question + " with --runs N";
  // Two equal blocks may be chance, and more are not.
  const bool is_blocks =
      blocks.size() > 2 && size <= a_few && ops.size() == blocks.size() * longest_of(blocks).size();
  return question + ", most likely --runs " +
         std::to_string(is_blocks ? blocks.size() : ops.size() / size);
}

std::string mark_given_runs(const Ops& ops, std::size_t runs) {
  const std::string start = "--runs " + std::to_string(runs) + " does not fit the log: ";
  if (ops.size() % runs != 0) return start + counted(ops.size(), "op") + " do not divide by it";
  const std::size_t size = ops.size() / runs;
  for (std::size_t i = 0; i != ops.size(); ++i) {
    ops[i]->starts_run = i % size == 0;
    if (has_same_tag(ops[i], ops[i % size])) continue;
    return start + "it has " + tag_at_line(*ops[i]) + " where the first run has " +
           quoted_excerpt(ops[i % size]->tag);
  }
  return {};
}

// A run has the ops of the longest block, or stops where a streaming model may.
std::string mark_blocks(Printout& printout, Blocks blocks, bool are_tables) {
  for (Ops& block : blocks) {
    block.front()->starts_run = true;
    if (!printout.is_per_tag) continue;
    std::sort(block.begin(), block.end(), [](auto* a, auto* b) { return a->tag < b->tag; });
  }
  const Ops& longest = longest_of(blocks);
  for (const Ops& block : blocks) {
    if (printout.is_per_tag && has_any(block, streams)) continue;
    const bool is_a_start = std::equal(block.begin(), block.end(), longest.begin(), has_same_tag);
    if (is_a_start && (block.size() == longest.size() || streams(block.back()))) continue;
    if (are_tables && (!is_a_start || printout.is_per_tag)) {
      return log_line(block.front()->line) + " and " + log_line(longest.front()->line) +
             " are in tables with different ops, as of two models; pick one table with --dump N, "
             "or give the models with --model FILE";
    }
    leave_out(printout, block, "it is cut short beside the others, or has lost a line");
  }
  return {};
}

// Other output may part a run, so a block continues the one before if the longest has its ops
// there. It takes two runs, with half of all ops, to show that the blocks are runs.
bool mark_lines_in_blocks(Printout& printout, const Ops& ops, const Blocks& parts) {
  const Ops& longest = longest_of(parts);
  const auto repeats = [&](const Ops& part) {
    return part.size() == longest.size() && repeated_run(part) != 0;
  };
  if (may_restart(longest) || has_any(parts, repeats)) return false;
  Blocks blocks(1);
  for (const Ops& part : parts) {
    const std::size_t size = blocks.back().size();
    const auto rest = longest.begin() + static_cast<std::ptrdiff_t>(size);
    const bool continues = size + part.size() <= longest.size() &&
                           std::equal(part.begin(), part.end(), rest, has_same_tag);
    Ops& block = continues || size == 0 ? blocks.back() : blocks.emplace_back();
    block.insert(block.end(), part.begin(), part.end());
  }
  mark_blocks(printout, blocks, false);
  erase_where(blocks, [](const Ops& block) { return block.front()->is_left_out; });
  const std::size_t lost = count_where(ops, [](const Event* op) { return op->is_left_out; });
  if (blocks.size() < 2 || lost > ops.size() / 2) return false;
  // One stray line can cut a run into two halves with the same tags, but not with the same times.
  const Ops& last = blocks.back();
  return longest.size() == 1 || period_of_tags(longest) != 1 ||
         std::equal(last.begin(), last.end(), blocks.end()[-2].begin(), is_alike);
}

}  // namespace

std::string mark_runs_without_model(Printout& printout, const Ops& ops) {
  Blocks blocks;
  bool is_each_one_run = true;
  for (Table& table : printout.tables) {
    if (!has_an_op(table)) continue;
    blocks.push_back(ops_of(table));
    is_each_one_run &= table.is_one_run || printout.is_per_tag;
  }
  const bool are_tables = is_each_one_run || printout.is_all_marked();
  if (const std::optional<std::size_t> runs = printout.request.runs) {
    const bool is_each_a_run = runs == blocks.size() && (are_tables || may_restart(ops));
    const auto is_whole_runs = [&](const Ops& block) {
      return block.size() * *runs % ops.size() == 0;
    };
    const bool may_split = !is_each_one_run && (!are_tables || has_only(blocks, is_whole_runs));
    if (may_split && !is_each_a_run) return mark_given_runs(ops, *runs);
    return mark_blocks(printout, blocks, true);
  }
  if (are_tables) {
    // A table holds several runs if it was printed after several. A few layers of one or two ops
    // are more common than that.
    const Ops& longest = longest_of(blocks);
    const std::size_t size = repeated_run(longest);
    const bool repeats = size > 2 || (size != 0 && longest.size() / size > a_few) ||
                         (blocks.size() == 1 && may_restart(longest));
    return repeats && !is_each_one_run ? ask_for_runs(ops, blocks)
                                       : mark_blocks(printout, blocks, true);
  }
  const bool are_equal = blocks.size() > 1 && ops.size() == blocks.size() * blocks.front().size() &&
                         period_of_tags(ops) == blocks.front().size();
  ops.front()->starts_run = true;
  if (!are_equal && !may_be_several_runs(ops)) return {};
  const Doubts losses = printout.losses;
  if (mark_lines_in_blocks(printout, ops, blocks)) return {};
  printout.losses = losses;
  return ask_for_runs(ops, blocks);
}

}  // namespace profwire::tool::micro
