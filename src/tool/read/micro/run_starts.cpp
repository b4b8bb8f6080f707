// The examples in this file show only each line's tag, with its ticks where they matter. A `|`
// stands for other output between two lines. Each split_ function returns no runs if its method
// does not explain the events, and the next is then tried.
#include "tool/read/micro/run_starts.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/read/micro/nesting.hpp"
#include "tool/read/micro/repeats.hpp"
#include "tool/read/micro/tags.hpp"
#include "tool/read/micro/timed_runs.hpp"

namespace profwire::tool::logs {
namespace {

constexpr std::string_view part_of_a_run =
    "it is only a part of a run: the log is cut, or lines are lost";

// What stays the same from run to run, even if the model's loops go round a different number of
// times. These two runs have the same shape:
//
//   QUANTIZE WHILE LESS ADD LESS SOFTMAX
//   QUANTIZE WHILE LESS ADD LESS ADD LESS SOFTMAX
class RunShape {
 public:
  explicit RunShape(const Events& events) : last_tag_(events.back().tag) {
    const std::vector<std::size_t> callers = find_callers(events);
    for (std::size_t i = 0; i != events.size(); ++i) {
      if (callers[i] != no_caller) {
        if (events[callers[i]].tag == "WHILE") in_loops_.insert(events[i].tag);
        continue;
      }
      outer_.push_back(events[i].tag);
      if (may_have_inner_events(events[i])) callers_.push_back(events[i].tag);
    }
  }

  // The outer ops need not be equal if the callers, the first op and the last op are, since a short
  // op may have been mistaken for an inner one in one run. And one run's loops may have only some
  // of the other's ops, since a loop's body can be skipped.
  bool is_like(const RunShape& other) const {
    const auto includes = [](const auto& a, const auto& b) {
      return std::includes(a.begin(), a.end(), b.begin(), b.end());
    };
    const bool ends_alike = !callers_.empty() && callers_ == other.callers_ &&
                            last_tag_ == other.last_tag_ && outer_.front() == other.outer_.front();
    return (outer_ == other.outer_ || ends_alike) &&
           (includes(in_loops_, other.in_loops_) || includes(other.in_loops_, in_loops_));
  }

 private:
  std::string_view last_tag_;
  std::vector<std::string_view> outer_;    // the tags of the events that have no caller
  std::vector<std::string_view> callers_;  // those of them that may have inner events
  std::set<std::string_view> in_loops_;    // the tags directly inside a WHILE
};

std::vector<RunShape> shapes_of(const std::vector<MicroTable>& tables) {
  std::vector<RunShape> shapes;
  shapes.reserve(tables.size());
  for (const MicroTable& table : tables) shapes.emplace_back(table.events);
  return shapes;
}

// Whether the first `count` shapes are at least two periods, and each is like the one `period`
// before it.
bool shapes_repeat(const std::vector<RunShape>& shapes, std::size_t count, std::size_t period) {
  for (std::size_t i = period; i < count; ++i) {
    if (!shapes[i].is_like(shapes[i - period])) return false;
  }
  return count >= 2 * period;
}

// The events of all blocks in one list.
struct EventSequence {
  Events events;
  std::vector<std::size_t> breaks;  // the index at which each block but the first starts
  std::size_t longest_block = 0;

  explicit EventSequence(const std::vector<MicroTable>& blocks) {
    for (const MicroTable& block : blocks) {
      if (!events.empty()) breaks.push_back(events.size());
      events.insert(events.end(), block.events.begin(), block.events.end());
      longest_block = std::max(longest_block, block.events.size());
    }
  }

  void add_slice(std::size_t begin, std::size_t end, bool is_whole,
                 std::vector<MicroTable>& runs) const {
    if (begin == end) return;
    runs.push_back({events[begin].line,
                    events[end - 1].line,
                    Events(events.data() + begin, events.data() + end)});
    if (!is_whole) runs.back().fault = part_of_a_run;
  }
};

// Returns the indices at which a run with control flow can start. Every run has the same ops up to
// and including its first caller. So a run can start only where those come again, and that caller
// is not inside another.
std::vector<std::size_t> starts_of_leading_ops(const Events& events) {
  const auto leading_ops = static_cast<std::size_t>(
      std::find_if(events.begin(), events.end(), may_have_inner_events) - events.begin());
  if (leading_ops == events.size()) return {};
  const std::vector<std::size_t> callers = find_callers(events);
  std::vector<std::size_t> starts;
  std::size_t since_caller = leading_ops;
  for (std::size_t i = leading_ops; i != events.size(); ++i, ++since_caller) {
    if (!may_have_inner_events(events[i])) continue;
    if (callers[i] == no_caller && since_caller >= leading_ops + (starts.empty() ? 0 : 1) &&
        std::equal(events.data(),
                   events.data() + leading_ops + 1,
                   events.data() + i - leading_ops,
                   has_same_tag)) {
      starts.push_back(i - leading_ops);
    }
    since_caller = 0;
  }
  return starts;
}

// For models with control flow, whose runs differ in length. The events are cut into pieces
// wherever the leading ops come again. A run is the fewest pieces whose shapes repeat, which is two
// here:
//
//   WHILE LESS ADD LESS   WHILE GREATER MUL GREATER   WHILE LESS   WHILE GREATER MUL GREATER
std::vector<MicroTable> split_at_callers(const EventSequence& sequence) {
  std::vector<std::size_t> starts = starts_of_leading_ops(sequence.events);
  starts.push_back(sequence.events.size());
  std::vector<MicroTable> pieces;
  for (std::size_t i = 1; i < starts.size(); ++i) {
    sequence.add_slice(starts[i - 1], starts[i], true, pieces);
  }
  const std::vector<RunShape> shapes = shapes_of(pieces);

  // Few models have more loops in a row, and each period that is tried costs a pass over the
  // pieces.
  constexpr std::size_t most_pieces_in_a_run = 8;
  for (std::size_t period = 1; period <= most_pieces_in_a_run && period < pieces.size(); ++period) {
    const bool ends_whole = shapes_repeat(shapes, pieces.size(), period);
    if (!ends_whole && !shapes_repeat(shapes, pieces.size() - 1, period)) continue;
    std::vector<MicroTable> runs;
    for (std::size_t i = 0; i < pieces.size(); i += period) {
      const std::size_t end = std::min(i + period, pieces.size());
      sequence.add_slice(starts[i],
                         starts[end],
                         end - i == period && (ends_whole || end != pieces.size()),
                         runs);
    }
    return runs;
  }
  return {};
}

// Returns the number of events in a run if all runs have the same ops, or else 0. A model can
// repeat its own ops too, so the fewer different tags there are, the more evidence is needed:
//
//   CONV ADD SOFTMAX CONV ADD SOFTMAX CONV      3, by the tags
//   FC 50, FC 95, FC 50, FC 96, FC 51, FC 95    2, by the times
//   FC FC FC | FC FC FC | FC                    3, by the blocks
//   FC RELU FC RELU FC                          0, as this may well be one run
std::size_t uniform_run_length(const EventSequence& sequence) {
  const Events& events = sequence.events;
  const std::size_t tags = distinct_tags(events);
  if (tags == 1) {
    if (is_accelerator_op(events.front().tag)) return 1;
    if (sequence.breaks.empty()) {
      const std::size_t period = period_of_times(events, 1);
      return period > 1 ? period : 0;
    }
    const auto at_a_multiple = [&](std::size_t at) { return at % sequence.longest_block == 0; };
    const bool is_regular = at_a_multiple(events.size()) ||
                            (sequence.breaks.size() > 1 && at_a_multiple(sequence.breaks.back()));
    return is_regular ? sequence.longest_block : 0;
  }
  const std::size_t period = period_of_tags(events);
  if (events.size() < 2 * period) return 0;
  if (events.size() % period == 0) return std::max(period, period_of_times(events, period));
  // With a line lost at the middle of a log, the tags of each half repeat as if it were one run.
  const WholeRuns by_times = find_runs_by_times(events);
  if (!by_times.starts.empty() && by_times.length < period) return 0;
  return tags >= fewest_distinctive_tags || !sequence.breaks.empty() ? period : 0;
}

// Returns the index of the first whole run, since a capture may begin in the middle of one. The
// start of the log, its end and each break vote for their offset within a run, because most other
// output falls between runs. The start of the log counts double, and wins a tie. This gives 1:
//
//   SOFTMAX | CONV ADD SOFTMAX | CONV ADD SOFTMAX
std::size_t first_run_start(const EventSequence& sequence, std::size_t length) {
  constexpr std::size_t votes_for_log_start = 2;
  std::map<std::size_t, std::size_t> votes = {{0, votes_for_log_start}};
  ++votes[sequence.events.size() % length];
  for (const std::size_t at : sequence.breaks) ++votes[at % length];
  const auto fewer = [](const auto& a, const auto& b) { return a.second < b.second; };
  return std::max_element(votes.begin(), votes.end(), fewer)->first;
}

// For runs that all have the same ops. A partial run at either end gets a fault.
std::vector<MicroTable> split_evenly(const EventSequence& sequence) {
  const std::size_t length = uniform_run_length(sequence);
  if (length == 0) return {};
  std::vector<MicroTable> runs;
  const std::size_t size = sequence.events.size();
  std::size_t end = first_run_start(sequence, length);
  for (std::size_t begin = 0; begin != size; begin = end, end = std::min(end + length, size)) {
    sequence.add_slice(begin, end, end - begin == length, runs);
  }
  return runs;
}

// Whatever lies between the whole runs gets a fault.
std::vector<MicroTable> split_around(const WholeRuns& whole, const EventSequence& sequence) {
  // If no block is longer than one and a half runs, other output already separates the runs, and
  // they may really differ.
  const bool a_block_has_several_runs = 2 * sequence.longest_block > 3 * whole.length;
  if (whole.starts.empty() || !a_block_has_several_runs) return {};
  std::vector<MicroTable> runs;
  std::size_t end = 0;
  for (const std::size_t start : whole.starts) {
    sequence.add_slice(end, start, false, runs);
    end = start + whole.length;
    sequence.add_slice(start, end, true, runs);
  }
  sequence.add_slice(end, sequence.events.size(), false, runs);
  return runs;
}

// For runs that would all have the same ops, with about the same times, if no lines were lost:
//
//   FC 53, FC 95, FC 28,  FC 52, FC 27,  FC 53, FC 95, FC 28
std::vector<MicroTable> split_around_losses_by_times(const EventSequence& sequence) {
  return split_around(find_runs_by_times(sequence.events), sequence);
}

// The same where the times vary or a tag is damaged. The tags alone need more runs as evidence:
//
//   CONV ADD MUL  CONV ADD MUL  CONV MUL  CONV ADD MUL  CONV ADD MUL
std::vector<MicroTable> split_around_losses_by_tags(const EventSequence& sequence) {
  return split_around(find_runs_by_tags(sequence.events), sequence);
}

// The last resort, for a single run or for runs that differ. Neighbouring blocks are joined, unless
// they start or end alike, or the first ends with the log's last tag and the second starts with its
// first:
//
//   CONV ADD | MUL SOFTMAX | CONV PAD SOFTMAX       is two runs, and the first was interrupted
std::vector<MicroTable> join_interrupted(std::vector<MicroTable> blocks) {
  const std::string first_tag = blocks.front().events.front().tag;
  const std::string last_tag = blocks.back().events.back().tag;
  std::vector<MicroTable> runs;
  for (MicroTable& block : blocks) {
    if (!runs.empty()) {
      Events& run = runs.back().events;
      const Events& next = block.events;
      const bool between_runs = run.back().tag == last_tag && next.front().tag == first_tag &&
                                (run.size() > 1 || next.size() == 1);
      const bool is_alike = starts_with_tags_of(run, next) || starts_with_tags_of(next, run) ||
                            ends_with_tags_of(run, next) || ends_with_tags_of(next, run);
      const bool repeats = std::min(run.size(), next.size()) > 1 && is_alike;
      // A first block that is only the end of the second shows that the capture began within a run.
      if (runs.size() == 1 && run.size() < next.size() && ends_with_tags_of(next, run) &&
          !starts_with_tags_of(next, run) && distinct_tags(next) > 1) {
        runs.back().fault = part_of_a_run;
      } else if (!between_runs && !repeats) {
        std::move(block.events.begin(), block.events.end(), std::back_inserter(run));
        runs.back().last_line = block.last_line;
        continue;
      }
    }
    runs.push_back(std::move(block));
  }
  return runs;
}

// Whether events that are read as one run could also be more than one. That is so if the last op is
// followed somewhere by the first two, as in A B C A B D C. It is also so if the last event may be
// the first of another run, as in A 900, B 20, A 905.
bool may_start_again(const Events& events) {
  for (std::size_t i = 2; i + 1 < events.size(); ++i) {
    if (has_same_tag(events[i - 1], events.back()) && has_same_tag(events[i], events[0]) &&
        has_same_tag(events[i + 1], events[1])) {
      return true;
    }
  }
  if (events.size() < 2 || !has_same_tag(events.front(), events.back())) return false;
  return distinct_tags(events) == 1 || is_about_equal(events.front().time, events.back().time);
}

}  // namespace

std::vector<MicroTable> split_into_runs(std::vector<MicroTable> blocks, Doubts& doubts) {
  if (any_has_benchmark_total(blocks)) return blocks;
  if (blocks.empty() || shapes_repeat(shapes_of(blocks), blocks.size(), 1)) return blocks;

  const EventSequence sequence(blocks);
  std::vector<MicroTable> runs;
  for (const auto split : {split_at_callers,
                           split_evenly,
                           split_around_losses_by_times,
                           split_around_losses_by_tags}) {
    if (runs.empty()) runs = split(sequence);
  }
  if (runs.empty()) runs = join_interrupted(std::move(blocks));
  const auto whole_runs =
      static_cast<std::size_t>(std::count_if(runs.begin(), runs.end(), [](const MicroTable& run) {
        return run.is_usable();
      }));
  if (runs.size() > 1 || !sequence.breaks.empty() || may_start_again(sequence.events)) {
    doubts.guessed("Log() does not mark where a run starts; going by how they repeat, its " +
                   detail::counted(sequence.events.size(), "line") + " are read as " +
                   detail::counted(whole_runs, "run") +
                   " (a line between runs, or LogCsv(), leaves no doubt)");
  }
  return runs;
}

}  // namespace profwire::tool::logs
