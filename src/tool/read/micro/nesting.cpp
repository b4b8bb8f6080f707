#include "tool/read/micro/nesting.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <utility>

#include "tool/common/strings.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

// Real models nest far less deeply. The limit bounds the work on a log of nothing but callers.
constexpr std::size_t deepest_call = 8;

class CallerFinder {
 public:
  explicit CallerFinder(const Events& events)
      : events_(events), callers_(events.size(), no_caller) {}

  std::vector<std::size_t> find() && {
    for (std::size_t i = 0; i != events_.size(); ++i) {
      while (!open_.empty() && !fits(events_[i])) close();
      assign_caller(i);
      if (may_have_inner_events(events_[i]) && open_.size() < deepest_call) {
        open_.push_back({i, events_[i].time});
      }
    }
    while (!open_.empty()) close();
    return std::move(callers_);
  }

 private:
  struct Caller {
    std::size_t event;
    std::uint64_t time_left;
    // For a WHILE only: the comparison ops seen in it, and the events since its condition last
    // ended.
    std::set<std::string_view> comparisons = {};
    std::vector<std::size_t> after_condition = {};
    std::vector<std::size_t> inner = {};
  };

  // Whether the event can be inside the innermost open caller. WHILE and IF can nest in themselves,
  // but a second CALL_ONCE or Invoke belongs to the next run.
  bool fits(const Event& event) const {
    const Caller& caller = open_.back();
    const bool is_next_run =
        event.tag == events_[caller.event].tag && event.tag != "WHILE" && event.tag != "IF";
    return event.time <= caller.time_left && !is_next_run;
  }

  void assign_caller(std::size_t event) {
    callers_[event] = open_.empty() ? no_caller : open_.back().event;
    if (open_.empty()) return;
    Caller& caller = open_.back();
    caller.time_left -= std::min(caller.time_left, events_[event].time);
    caller.inner.push_back(event);
    const std::string& tag = events_[event].tag;
    const bool compares = events_[caller.event].tag == "WHILE" && ends_a_condition(tag);
    // A comparison ends the condition if the loop has had it before, or if it directly follows
    // another. A new comparison after the loop's body may instead be an op that follows the loop.
    if (compares && (!caller.comparisons.insert(tag).second || caller.after_condition.empty())) {
      caller.after_condition.clear();
    } else if (!caller.comparisons.empty()) {
      caller.after_condition.push_back(event);
    }
  }

  // Closes the innermost caller, and hands the events that only seemed to be inside it to the
  // caller around it. A loop ends with its condition, so nothing after the last comparison is
  // inside it:
  //
  //   WHILE 900, LESS 2, ADD 3, LESS 2, SOFTMAX 7       SOFTMAX fits, but is outside
  //
  // A user event without "invoke" in its tag keeps its inner events only if they nearly fill it.
  void close() {
    const Caller caller = std::move(open_.back());
    open_.pop_back();
    const Event& event = events_[caller.event];
    const bool is_surely_a_caller =
        calls_a_subgraph(event.tag) || contains(in_lower_case(event.tag), "invoke");
    const bool holds_none = !is_surely_a_caller && caller.time_left > most_overhead_of(event);
    for (const std::size_t later : holds_none ? caller.inner : caller.after_condition) {
      assign_caller(later);
    }
  }

  const Events& events_;
  std::vector<std::size_t> callers_;
  std::vector<Caller> open_;  // the callers that may still get inner events, outermost first
};

}  // namespace

bool may_have_inner_events(const Event& event) {
  return !event.never_ended && (calls_a_subgraph(event.tag) || names_a_whole_run(event.tag));
}

std::vector<std::size_t> find_callers(const Events& events) { return CallerFinder(events).find(); }

bool has_control_flow(const Events& events) {
  return std::any_of(events.begin(), events.end(), [](const Event& event) {
    return calls_a_subgraph(event.tag);
  });
}

Tags invariant_tags(const Events& events) {
  const std::vector<std::size_t> callers =
      has_control_flow(events) ? find_callers(events) : std::vector(events.size(), no_caller);
  Tags tags;
  for (std::size_t i = 0; i != events.size(); ++i) {
    if (callers[i] == no_caller) tags.push_back(events[i].tag);
  }
  return tags;
}

}  // namespace profwire::tool::logs
