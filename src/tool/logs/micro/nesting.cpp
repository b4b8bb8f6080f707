#include "tool/logs/micro/nesting.hpp"

#include <algorithm>
#include <utility>

#include "tool/logs/micro/tags.hpp"

namespace profwire::tool::logs {
namespace {

constexpr std::size_t deepest_call = 8;

class CallerFinder {
 public:
  explicit CallerFinder(const Events& events)
      : events_(events), callers_(events.size(), no_caller) {}

  std::vector<std::size_t> find() && {
    for (std::size_t i = 0; i != events_.size(); ++i) {
      while (!open_.empty() && !fits(events_[i])) close();
      adopt(i);
      if (may_have_inner_events(events_[i]) && open_.size() < deepest_call)
        open_.push_back({i, events_[i].time});
    }
    while (!open_.empty()) close();
    return std::move(callers_);
  }

 private:
  struct Caller {
    std::size_t event;
    std::uint64_t time_left;
    bool has_had_its_condition = false;
    std::vector<std::size_t> after_condition = {};
  };

  // A model calls its initializer once, and a run holds no other run.
  bool fits(const Event& event) const {
    const Caller& caller = open_.back();
    const bool is_next_run =
        event.tag == events_[caller.event].tag && event.tag != "WHILE" && event.tag != "IF";
    return event.time <= caller.time_left && !is_next_run;
  }

  void adopt(std::size_t event) {
    callers_[event] = open_.empty() ? no_caller : open_.back().event;
    if (open_.empty()) return;
    Caller& caller = open_.back();
    caller.time_left -= std::min(caller.time_left, events_[event].time);
    if (events_[caller.event].tag == "WHILE" && ends_a_condition(events_[event].tag)) {
      caller.has_had_its_condition = true;
      caller.after_condition.clear();
    } else if (caller.has_had_its_condition) {
      caller.after_condition.push_back(event);
    }
  }

  // A loop ends with its condition, so what followed the last one is not its own, fit as it may.
  void close() {
    const std::vector<std::size_t> later = std::move(open_.back().after_condition);
    open_.pop_back();
    for (const std::size_t event : later) adopt(event);
  }

  const Events& events_;
  std::vector<std::size_t> callers_;
  std::vector<Caller> open_;
};

}  // namespace

bool may_have_inner_events(const Event& event) {
  return !event.never_ended && (calls_a_subgraph(event.tag) || names_a_whole_run(event.tag));
}

std::vector<std::size_t> find_callers(const Events& events) { return CallerFinder(events).find(); }

std::vector<std::string_view> outer_tags(const Events& events) {
  const std::vector<std::size_t> callers = find_callers(events);
  std::vector<std::string_view> tags;
  for (std::size_t i = 0; i != events.size(); ++i) {
    if (callers[i] == no_caller) tags.push_back(events[i].tag);
  }
  return tags;
}

}  // namespace profwire::tool::logs
