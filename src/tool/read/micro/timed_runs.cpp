// The first N events are taken as a pattern, and the rest are compared with it again and again, as
// if each run were a copy of it. That is tried for each likely N. Since the first run may be the
// damaged one, it is also tried from the end of the log backwards.
#include "tool/read/micro/timed_runs.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

namespace profwire::tool::logs {
namespace {

// The events in the order in which they are matched, which is forwards or backwards.
using Series = std::vector<const Event*>;

constexpr std::size_t shortest_run = 2;
// The longest gap that is looked for, in lines.
constexpr std::size_t longest_gap = 8;
// A miss is a lost line or an unlike time. It weighs as much as this many events that match.
constexpr std::size_t matches_per_miss = 3;

bool is_same_op(const Event* a, const Event* b) {
  return has_same_tag(*a, *b) && is_about_equal(a->time, b->time);
}

// A cold cache or an interrupt can add more than is_about_equal() allows, but seldom over a half.
bool may_be_same_op(const Event* a, const Event* b) {
  const auto [less, more] = std::minmax(a->time, b->time);
  return is_same_op(a, b) || (has_same_tag(*a, *b) && more - less <= less / 2);
}

// Whether the first `length` events have at least `count` ops that clearly differ.
bool has_different_ops(const Series& series, std::size_t length, std::size_t count) {
  Series kinds;
  for (std::size_t i = 0; i != length && kinds.size() != count; ++i) {
    const auto is_this_op = [&](const Event* kind) { return may_be_same_op(kind, series[i]); };
    if (std::none_of(kinds.begin(), kinds.end(), is_this_op)) kinds.push_back(series[i]);
  }
  return kinds.size() == count;
}

// Whether the event at `i` is the pattern's op at `place` although its time is off. If the next
// event is in its place too, the time may be off by any amount.
bool is_outlier(const Series& series, std::size_t i, std::size_t length, std::size_t place) {
  return may_be_same_op(series[i], series[place]) ||
         (has_same_tag(*series[i], *series[place]) && i + 1 != series.size() &&
          is_same_op(series[i + 1], series[(place + 1) % length]));
}

// Returns how many lines of the pattern, from `place` on, were lost if `event` comes next.
std::optional<std::size_t> gap_before(const Event* event, const Series& series, std::size_t length,
                                      std::size_t place) {
  for (std::size_t gap = 0; gap <= longest_gap && gap != length; ++gap) {
    if (is_same_op(event, series[(place + gap) % length])) return gap;
  }
  return std::nullopt;
}

struct Match {
  WholeRuns whole;
  std::size_t misses = 0;

  // The best match is the one that takes the least to describe: its pattern, and each miss.
  std::size_t cost() const { return whole.length + matches_per_miss * misses; }
};

// Whether some op of the pattern is missed so often that it may not repeat at all. At either end,
// half of the runs is too often, since many a model has an op of its own before or after its equal
// layers. PAD L L L L L L is one run, and not three of the pattern PAD L L of which two lost PAD.
bool has_a_lone_op(const std::vector<std::size_t>& missed_lines, std::size_t length,
                   std::size_t runs) {
  std::vector<std::size_t> misses(length);
  for (const std::size_t line : missed_lines) ++misses[line % length];
  return 2 * std::max(misses.front(), misses.back()) >= runs ||
         2 * *std::max_element(misses.begin(), misses.end()) > runs;
}

// Compares the series with its first `length` events. Each event that it looks at takes one from
// `steps_left`.
std::optional<Match> match_pattern(const Series& series, std::size_t length,
                                   std::size_t& steps_left) {
  WholeRuns whole{{0}, length};
  std::size_t line = length;  // the index that the next event would have if no line had been lost
  std::vector<std::size_t> missed_lines;
  std::size_t matches = 0;
  std::size_t since_gap = 0;
  for (std::size_t i = length; i != series.size(); ++i, ++line) {
    if (steps_left == 0) return std::nullopt;
    --steps_left;
    if (const auto gap = gap_before(series[i], series, length, line % length)) {
      ++matches;
      if (*gap != 0) since_gap = 0;
      for (std::size_t lost = 0; lost != *gap; ++lost) missed_lines.push_back(line++);
    } else if (is_outlier(series, i, length, line % length)) {
      missed_lines.push_back(line);
    } else {
      return std::nullopt;
    }
    if (++since_gap >= length && (line + 1) % length == 0) whole.starts.push_back(i + 1 - length);
  }
  // It takes two whole runs and most of a third. If the log ends within a run, it takes a more
  // distinctive pattern too, since FC TANH FC TANH FC TANH FC is a likely model.
  const std::size_t misses = missed_lines.size();
  const std::size_t fewest_ops = line % length == 0 ? shortest_run : fewest_distinctive_tags;
  if (whole.starts.size() < 2 || line <= 2 * length + length / 2 ||
      matches <= matches_per_miss * misses || has_a_lone_op(missed_lines, length, line / length) ||
      !has_different_ops(series, length, fewest_ops)) {
    return std::nullopt;
  }
  return Match{std::move(whole), misses};
}

std::optional<Match> best_match(const Series& series) {
  // A wrong length mostly fails at once. This bounds the work on a log where many do not.
  constexpr std::size_t most_passes = 16;
  std::size_t steps_left = most_passes * series.size();
  std::optional<Match> best;
  for (std::size_t length = shortest_run; length < series.size(); ++length) {
    if (best && best->cost() <= length) break;
    // The second run starts with one of the pattern's first ops.
    if (!gap_before(series[length], series, length, 0)) continue;
    std::optional<Match> match = match_pattern(series, length, steps_left);
    if (match && (!best || match->cost() < best->cost())) best = std::move(match);
  }
  return best;
}

}  // namespace

WholeRuns find_runs_by_times(const Events& events) {
  Series series;
  for (const Event& event : events) series.push_back(&event);
  const std::optional<Match> forwards = best_match(series);
  std::reverse(series.begin(), series.end());
  const std::optional<Match> backwards = best_match(series);
  if (!backwards || (forwards && forwards->cost() <= backwards->cost())) {
    return forwards ? forwards->whole : WholeRuns();
  }
  WholeRuns whole = backwards->whole;
  for (std::size_t& start : whole.starts) start = events.size() - start - whole.length;
  std::reverse(whole.starts.begin(), whole.starts.end());
  return whole;
}

}  // namespace profwire::tool::logs
