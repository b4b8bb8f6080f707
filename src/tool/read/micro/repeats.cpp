#include "tool/read/micro/repeats.hpp"

#include <cstdint>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <utility>

namespace profwire::tool::logs {
namespace {

// Whether each event takes about as long as the one `period` before it. A few may differ, because
// of a cold first run or an interrupt.
bool times_repeat(const Events& events, std::size_t period) {
  constexpr std::size_t events_per_outlier = 10;
  std::size_t outliers_left = (events.size() - period) / events_per_outlier;
  for (std::size_t i = period; i != events.size(); ++i) {
    if (!is_about_equal(events[i].time, events[i - period].time) && outliers_left-- == 0) {
      return false;
    }
  }
  return true;
}

// Returns the positions of the rarest tag that occurs more than once. Most models have an op that
// runs only once, so this tag usually marks each run once.
std::vector<std::size_t> positions_of_rarest_tag(const Tags& tags) {
  std::map<std::string_view, std::vector<std::size_t>> positions;
  for (std::size_t i = 0; i != tags.size(); ++i) positions[tags[i]].push_back(i);
  std::vector<std::size_t> rarest;
  for (auto& [tag, own] : positions) {
    if (own.size() > 1 && (rarest.empty() || own.size() < rarest.size())) rarest = std::move(own);
  }
  return rarest;
}

// Returns the commonest series of tags from one of the `rare` positions up to the next. It is one
// run, but rotated to start at the rarest tag.
Tags commonest_segment(const Tags& tags, const std::vector<std::size_t>& rare) {
  std::map<Tags, std::size_t> counts;
  for (std::size_t i = 1; i < rare.size(); ++i) {
    ++counts[Tags(tags.data() + rare[i - 1], tags.data() + rare[i])];
  }
  return counts.empty() ? Tags() : commonest_of(counts).first;
}

// Whether `segment` may be a block that repeats within one run of a model. Such a model has other
// ops before or after the repeats, or many in between, whereas a damaged tag is rare and can be
// anywhere:
//
//   PAD  CONV_2D RELU ADD  CONV_2D RELU ADD  CONV_2D RELU ADD  SOFTMAX
bool may_be_one_model(const Tags& tags, const Tags& segment) {
  const std::set<std::string_view> usual(segment.begin(), segment.end());
  std::size_t count = 0;
  for (std::size_t i = 0; i != tags.size(); ++i) {
    if (usual.count(tags[i]) != 0) continue;
    if (i < segment.size() || tags.size() - i <= segment.size()) return true;
    ++count;
  }
  return usual.size() < fewest_distinctive_tags || count > tags.size() / segment.size() / 2;
}

// Whether most events outside the whole runs take about as long as some event with the same tag
// inside them. They are then the remains of damaged runs.
bool leftovers_match_whole_runs(const Events& events, const WholeRuns& whole) {
  std::set<std::pair<std::string_view, std::uint64_t>> known;
  for (const std::size_t start : whole.starts) {
    for (std::size_t i = start; i != start + whole.length; ++i) {
      known.emplace(events[i].tag, events[i].time);
    }
  }
  const auto is_unlike = [&](const Event& event) {
    const auto is_like = [&](auto at) {
      return at->first == event.tag && is_about_equal(at->second, event.time);
    };
    const auto above = known.lower_bound({event.tag, event.time});
    return !(above != known.end() && is_like(above)) &&
           !(above != known.begin() && is_like(std::prev(above)));
  };
  const auto unlike =
      static_cast<std::size_t>(std::count_if(events.begin(), events.end(), is_unlike));
  constexpr std::size_t leftovers_per_outlier = 4;
  return unlike <= (events.size() - whole.starts.size() * whole.length) / leftovers_per_outlier;
}

}  // namespace

// An op's time hardly varies on a microcontroller, and reading the counter can add a tick at each
// end.
bool is_about_equal(std::uint64_t a, std::uint64_t b) {
  constexpr std::uint64_t variation_is_one_in = 10;
  constexpr std::uint64_t counter_error = 2;
  return std::max(a, b) - std::min(a, b) <= std::min(a, b) / variation_is_one_in + counter_error;
}

std::size_t distinct_tags(const Events& events) {
  std::set<std::string_view> tags;
  for (const Event& event : events) tags.insert(event.tag);
  return tags.size();
}

// This is the prefix function of Knuth, Morris and Pratt. border[i] is the length of the longest
// proper prefix of the tags that also ends at i.
std::size_t period_of_tags(const Events& events) {
  std::vector<std::size_t> border(events.size());
  for (std::size_t i = 1; i < events.size(); ++i) {
    std::size_t length = border[i - 1];
    while (length != 0 && !has_same_tag(events[i], events[length])) length = border[length - 1];
    border[i] = length + (has_same_tag(events[i], events[length]) ? 1 : 0);
  }
  return events.size() - border.back();
}

std::size_t period_of_times(const Events& events, std::size_t step) {
  constexpr std::size_t fewest_repeats = 3;
  for (std::size_t period = step; fewest_repeats * period <= events.size(); period += step) {
    if (events.size() % period == 0 && times_repeat(events, period)) return period;
  }
  return 0;
}

WholeRuns find_runs_by_tags(const Events& events) {
  Tags tags;
  for (const Event& event : events) tags.push_back(event.tag);
  const std::vector<std::size_t> rare = positions_of_rarest_tag(tags);
  Tags run = commonest_segment(tags, rare);
  if (run.empty() || may_be_one_model(tags, run)) return {};

  // Rotate the segment so that it starts where a run starts. `offset` is the place of the rarest
  // tag within a run. The start of the log shows that, or if the start is damaged, the end does.
  const std::size_t length = run.size();
  const std::size_t first = rare.front();
  const bool starts_whole =
      first < length && std::equal(tags.data(), tags.data() + first, run.data() + length - first);
  const std::size_t offset =
      starts_whole ? first : (length - (tags.size() - rare.back()) % length) % length;
  std::rotate(run.begin(), run.end() - static_cast<std::ptrdiff_t>(offset), run.end());

  WholeRuns whole{{}, length};
  for (std::size_t i = 0; i != rare.size(); ++i) {
    const std::size_t earliest = std::max(i == 0 ? 0 : rare[i - 1] + 1,
                                          whole.starts.empty() ? 0 : whole.starts.back() + length);
    const std::size_t latest_end = i + 1 == rare.size() ? tags.size() : rare[i + 1];
    if (rare[i] < earliest + offset || rare[i] - offset + length > latest_end) continue;
    if (std::equal(run.begin(), run.end(), tags.data() + rare[i] - offset)) {
      whole.starts.push_back(rare[i] - offset);
    }
  }
  // The whole runs must make up more than half of the events.
  if (2 * whole.starts.size() * length <= tags.size()) return {};
  // The blocks of one model may repeat like this too, but then the ops before or after them have
  // times that occur in no block.
  const bool has_whole_ends = whole.starts.size() > 2 && whole.starts.front() == 0 &&
                              whole.starts.back() + length == tags.size();
  return has_whole_ends || leftovers_match_whole_runs(events, whole) ? whole : WholeRuns();
}

}  // namespace profwire::tool::logs
