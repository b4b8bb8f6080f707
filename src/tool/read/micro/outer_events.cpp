// A program's event may be around others, which then must not be added to it. The log does not mark
// that. So the event must be `Invoke`, be named by --around, or time the ops to within 1%. Any
// other that could be around others is asked about.
#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

std::uint64_t top_level_time(Events::iterator first, Events::iterator last) {
  std::uint64_t time = 0;
  for (; first != last; ++first) time += first->list == 0 ? first->time : 0;
  return time;
}

// The most that an event can be around. The profiler lists events by their start, so that follows
// it.
struct Content {
  Events::iterator end;
  std::uint64_t time = 0;
  bool has_ops = false;
};

Content content_of(Events::iterator event, Events& run) {
  Content content{event + 1};
  while (content.end != run.end() && event->time != 0) {
    // The ops of one Invoke() are inside it together, or not at all.
    const bool is_invoke = content.end->is_op;
    auto next = content.end + 1;
    for (auto op = next; is_invoke && op != run.end() && !op->starts_run; ++op) {
      if (op->is_op) next = op + 1;
    }
    const std::uint64_t time = content.time + top_level_time(content.end, next);
    if (time > event->time) break;
    content = {next, time, content.has_ops || is_invoke};
  }
  return content;
}

std::uint64_t time_of_ops(Events& run) {
  return top_level_time(std::find_if(run.begin(), run.end(), is_op), after_last_op(run));
}

// Whether something holds for a tag, in each run that has it.
using InEachRun = std::map<std::string_view, bool>;

void note(InEachRun& tags, const Event& event, bool holds) {
  tags.try_emplace(event.tag, true).first->second &= holds;
}

// Returns the events that time the ops themselves, from before or after them.
std::set<std::string_view> timers_of_ops(std::vector<Events>& runs) {
  InEachRun is_a_timer;
  for (Events& run : runs) {
    const auto first = std::find_if(run.begin(), run.end(), is_op);
    const auto end = after_last_op(run);
    const std::uint64_t ops = time_of_ops(run);
    const std::uint64_t one_percent = end - first > 1 ? ops / 100 : 0;
    for (auto event = run.begin(); event != run.end(); ++event) {
      const bool is_long_enough = event < first ? event->time > ops : event->time >= ops;
      if (event < first || event >= end) {
        note(is_a_timer,
             *event,
             one_percent != 0 && is_long_enough && event->time <= ops + one_percent);
      }
    }
  }
  std::set<std::string_view> tags;
  for (const auto& [tag, holds] : is_a_timer) {
    if (holds) tags.insert(tag);
  }
  return tags;
}

class OuterEvents {
 public:
  explicit OuterEvents(Printout& printout) : printout_(printout) {}

  std::string place() && {
    const std::vector<std::string>& named = printout_.request.around;
    if (named.empty()) outer_tags_ = timers_of_ops(printout_.runs);
    outer_tags_.insert(named.begin(), named.end());
    for (Events& run : printout_.runs) {
      ops_time_ = time_of_ops(run);
      drop_totals(run);
      place_holders(run);
    }
    for (const std::string& tag : named) {
      if (tag == "none" || always_fits_[tag]) continue;
      return "--around " + detail::quoted_excerpt(tag) +
             " does not fit the log: no such event is always long enough to hold others";
    }
    std::vector<std::string> unsure;
    for (const auto& [tag, fits] : always_fits_) {
      if (fits && outer_tags_.count(tag) == 0) unsure.push_back(detail::quoted_excerpt(tag));
    }
    if (unsure.empty() || !named.empty()) return {};
    return list_in_words(unsure) +
           " may include the time of the events beside it, or add to it, and the log does not say "
           "which; give --around TAG for each that includes others, or --around none";
  }

 private:
  bool is_named(const Event& event) const { return outer_tags_.count(event.tag) != 0; }

  // A program may print its own total after the ops, in the profiler's words.
  void drop_totals(Events& run) {
    const auto is_total = [&](const Event& event) {
      const bool is_named_total = is_named(event) && event.time >= ops_time_;
      if (is_named_total) note(always_fits_, event, true);
      return event.list == 0 && (is_named_total || names_invoke(event.tag));
    };
    run.erase(std::remove_if(after_last_op(run), run.end(), is_total), run.end());
  }

  // Goes backwards, so that an event inside another has its own content first.
  void place_holders(Events& run) {
    const auto end_of_ops = after_last_op(run);
    bool is_among_ops = false;
    for (auto event = run.end(); event != run.begin();) {
      if ((--event)->is_op) is_among_ops = !event->starts_run;
      if (event->is_op || is_among_ops || event->list != 0) continue;
      const Content content = content_of(event, run);
      if (is_named(*event)) note(always_fits_, *event, content.end != event + 1);
      if (is_named(*event) || (names_invoke(event->tag) && content.has_ops)) {
        if (!printout_.form.is_per_tag) event->index = 0;
        const std::uint32_t list = printout_.number_of({Role::nested_events, row_name(*event)});
        for (auto inner = event + 1; inner != content.end; ++inner) {
          if (inner->list == 0) inner->list = list;
        }
        continue;
      }
      // Without the model, an event that the ops would not half fill is taken for a custom op.
      const bool may_hold_ops =
          content.has_ops && (printout_.has_models() || event->time < 2 * content.time);
      const auto is_filled_by = [&](std::uint64_t time) {
        return time > jitter && event->time >= time && are_alike(event->time, time);
      };
      note(always_fits_,
           *event,
           may_hold_ops || is_filled_by(content.time) ||
               (event >= end_of_ops && is_filled_by(ops_time_)));
    }
  }

  Printout& printout_;
  std::uint64_t ops_time_ = 0;  // in the current run
  std::set<std::string_view> outer_tags_;
  InEachRun always_fits_;  // whether an event's time would let it include others
};

}  // namespace

std::string place_outer_events(Printout& printout) { return OuterEvents(printout).place(); }

}  // namespace profwire::tool::micro
