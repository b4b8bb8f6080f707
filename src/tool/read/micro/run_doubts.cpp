#include "tool/read/micro/run_doubts.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>

#include "formats/common/phrases.hpp"
#include "tool/read/console/lines.hpp"
#include "tool/read/micro/nesting.hpp"
#include "tool/read/micro/repeats.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

// Whether `tags` is the start of `longer`, and `longer` goes on with an op.
bool stops_short_of(const Tags& tags, const Tags& longer) {
  return tags.size() < longer.size() && std::equal(tags.begin(), tags.end(), longer.begin()) &&
         looks_like_an_op(longer[tags.size()]);
}

// Whether the two have less than half of the larger set of tags in common.
bool shares_few_tags(const Tags& tags, const std::set<std::string_view>& others) {
  const std::set<std::string_view> own(tags.begin(), tags.end());
  const auto shared =
      static_cast<std::size_t>(std::count_if(own.begin(), own.end(), [&](std::string_view tag) {
        return others.count(tag) != 0;
      }));
  return 2 * shared < std::max(own.size(), others.size());
}

// Returns the first or the last event if it may include the others, or else null. It must not be a
// known op, must take at least as long as the rest together, and must either be named like a total
// or take about as long as the rest.
const Event* event_that_may_enclose(const Events& events) {
  if (events.size() < 3) return nullptr;
  const std::uint64_t total = sum_of(events);
  const bool first_has_inner_events = find_callers(events)[1] != no_caller;
  for (const Event* event : {&events.front(), &events.back()}) {
    const std::uint64_t rest = total - event->time;
    if (first_has_inner_events || is_known_op(event->tag) || rest > event->time) continue;
    if (names_a_whole_run(event->tag) || is_about_equal(event->time, rest)) return event;
  }
  return nullptr;
}

}  // namespace

void doubt_unlike_runs(const std::vector<MicroTable>& runs, bool is_per_event, Doubts& doubts) {
  const auto has_fewer_events = [](const MicroTable& a, const MicroTable& b) {
    return a.events.size() < b.events.size();
  };
  const MicroTable& longest = *std::max_element(runs.begin(), runs.end(), has_fewer_events);
  const auto tags_of = [is_per_event](const MicroTable& run) {
    Tags tags = invariant_tags(run.events);
    if (!is_per_event) std::sort(tags.begin(), tags.end());
    return tags;
  };
  const Tags longest_tags = tags_of(longest);
  const std::set<std::string_view> tag_set(longest_tags.begin(), longest_tags.end());
  const bool may_branch = has_control_flow(longest.events);
  bool differ = false;
  for (const MicroTable& run : runs) {
    const Tags tags = tags_of(run);
    if (tags == longest_tags) continue;
    differ = true;
    // With two models or a cut run, the mean depends on how many tables of each kind the log
    // happens to hold.
    const bool is_cut = is_per_event && stops_short_of(tags, longest_tags);
    if (may_branch || !(is_cut || shares_few_tags(tags, tag_set))) continue;
    return doubts.broken("the runs differ so much that their mean says little: the tables at " +
                         log_line(run.first_line) + " and " + log_line(longest.first_line) +
                         " are of two models, or one is cut off; --dump N takes one table");
  }
  if (differ) {
    doubts.guessed("the runs differ in their ops; each op's time is spread over all runs");
  }
}

void doubt_enclosing_events(const std::vector<MicroTable>& runs, Doubts& doubts) {
  const auto has_one = [](const MicroTable& run) {
    return event_that_may_enclose(run.events) != nullptr;
  };
  const Events& events = runs.front().events;
  if (!has_a_known_op(events) || !std::all_of(runs.begin(), runs.end(), has_one)) return;
  doubts.guessed(detail::quoted_excerpt(event_that_may_enclose(events)->tag) +
                 " is added to the other events, though it may include them; if it is around them, "
                 "begin it first and put Invoke in its tag");
}

void doubt_enclosing_tags(const std::vector<MicroTable>& runs, Doubts& doubts) {
  const auto has_a_caller = [](const MicroTable& run) {
    return run.events.size() > 1 &&
           std::any_of(run.events.begin(), run.events.end(), may_have_inner_events);
  };
  if (std::none_of(runs.begin(), runs.end(), has_a_caller)) {
    return doubt_enclosing_events(runs, doubts);
  }
  doubts.add(
      Doubt::Kind::counted_twice,
      "the total is too high: a per-tag table counts the ops inside a WHILE, IF, CALL_ONCE or "
      "Invoke under their own tags as well; LogCsv() tells them apart");
}

void doubt_joined_runs(const std::vector<MicroTable>& runs, Doubts& doubts) {
  // A model may well repeat a layer of one or two ops a few times, but seldom consists of a longer
  // series of ops twice over.
  constexpr std::size_t most_alike_layers = 3;
  constexpr std::size_t longest_layer = 2;
  const Events& events = runs.front().events;
  const std::size_t period = period_of_tags(events);
  const std::size_t repeats = events.size() % period == 0 ? events.size() / period : 1;
  if (repeats == 1 ||
      (period <= longest_layer && (repeats <= most_alike_layers || runs.size() > 1))) {
    return;
  }
  doubts.guessed(
      "the table repeats " + detail::counted(period, "op") + " " +
      detail::counted(repeats, "time") +
      " and is read as one run; if it is several, print a table and call ClearEvents() after each");
}

}  // namespace profwire::tool::logs
