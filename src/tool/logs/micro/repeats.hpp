// How a series of events repeats itself. Each takes time in proportion to the events.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

inline constexpr std::size_t fewest_distinctive_tags = 3;

// These two go by tags.
inline bool starts_with_tags_of(const Events& whole, const Events& part) {
  return part.size() <= whole.size() &&
         std::equal(part.begin(), part.end(), whole.begin(), has_same_tag);
}
inline bool ends_with_tags_of(const Events& whole, const Events& part) {
  return part.size() <= whole.size() &&
         std::equal(part.rbegin(), part.rend(), whole.rbegin(), has_same_tag);
}

// Of equals, the longest. Pre: there is one.
inline const std::pair<const Tags, std::size_t>& commonest_of(
    const std::map<Tags, std::size_t>& counts) {
  return *std::max_element(counts.begin(), counts.end(), [](const auto& a, const auto& b) {
    return std::pair(a.second, a.first.size()) < std::pair(b.second, b.first.size());
  });
}

bool is_about_equal(std::uint64_t a, std::uint64_t b);
std::size_t distinct_tags(const Events& events);

// The least shift that maps the tags onto themselves. Pre: there are events.
std::size_t period_of_tags(const Events& events);

// The least multiple of `step` with which the times repeat, three times or more; 0 if there is
// none.
std::size_t period_of_times(const Events& events, std::size_t step);

// For a series that would repeat but for lost or damaged lines: where each whole run starts, and
// the events in one. No starts if it is not such a series.
struct WholeRuns {
  std::vector<std::size_t> starts;
  std::size_t length = 0;
};
WholeRuns find_whole_runs(const Events& events);

}  // namespace profwire::tool::logs
