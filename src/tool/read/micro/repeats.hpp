// Finds how a series of events repeats itself, which shows where runs start in a log that does not
// mark them. A log may have millions of events, so nothing here compares all pairs of them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

// One or two tags also repeat within a model, as in FULLY_CONNECTED RELU FULLY_CONNECTED RELU. With
// this many different tags, a repeat suggests another run.
inline constexpr std::size_t fewest_distinctive_tags = 3;

inline bool starts_with_tags_of(const Events& whole, const Events& part) {
  return part.size() <= whole.size() &&
         std::equal(part.begin(), part.end(), whole.begin(), has_same_tag);
}
inline bool ends_with_tags_of(const Events& whole, const Events& part) {
  return part.size() <= whole.size() &&
         std::equal(part.rbegin(), part.rend(), whole.rbegin(), has_same_tag);
}

// Returns the entry with the highest count, and on a tie the one with the most tags.
// Pre: `counts` is not empty.
inline const std::pair<const Tags, std::size_t>& commonest_of(
    const std::map<Tags, std::size_t>& counts) {
  return *std::max_element(counts.begin(), counts.end(), [](const auto& a, const auto& b) {
    return std::pair(a.second, a.first.size()) < std::pair(b.second, b.first.size());
  });
}

// Whether two times could be the same op's in different runs.
bool is_about_equal(std::uint64_t a, std::uint64_t b);
std::size_t distinct_tags(const Events& events);

// Returns the smallest p for which each tag equals the one p places before it. That is 3 for A B C
// A B, and the number of events if nothing repeats.
// Pre: there are events.
std::size_t period_of_tags(const Events& events);

// Returns the smallest multiple of `step` that divides the events into three or more parts with
// about the same times, or 0 if there is none. That is 3 for 50 95 28 50 96 28 51 95 28.
std::size_t period_of_times(const Events& events, std::size_t step);

struct WholeRuns {
  std::vector<std::size_t> starts;  // the index of each whole run's first event
  std::size_t length = 0;           // the events in one run
};
// Finds the whole runs in a series that would repeat exactly if no lines were lost. It returns no
// starts if the series is not of that kind.
//
//   A B C  A B C  A C  A B C  A B C        has the starts 0, 3, 8 and 11, and the length 3
WholeRuns find_runs_by_tags(const Events& events);

}  // namespace profwire::tool::logs
