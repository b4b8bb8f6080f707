// A program's event may be around others, which then must not be added to it. The log does not mark
// that, so the event must be `Invoke`, or be named by --around. Any other is asked about if, in
// each run, the ops after it would fit in it, other events after it would fill over half of it, or
// it follows the ops and is about as long as they are.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "tool/read/micro/printout.hpp"

namespace profwire::tool::micro {
namespace {

// For each of the program's tags, whether its time would always let it include others.
using Suspects = std::map<std::string_view, bool>;

bool is_named(const Printout& printout, std::string_view tag) {
  return has_any(printout.request.around, [&](const std::string& each) { return each == tag; });
}

std::uint64_t top_level_time(Events::iterator first, Events::iterator last) {
  std::uint64_t time = 0;
  for (; first != last; ++first) time += first->list == 0 ? first->time : 0;
  return time;
}

// The most that an event can be around. The profiler lists events by their start, so these are the
// events that follow it.
struct Content {
  Events::iterator end;
  std::uint64_t time = 0;
  bool has_ops = false;
};

Content content_of(Events::iterator event, Events& run) {
  Content content{event + 1};
  while (content.end != run.end()) {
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

// A program may print its own total after the ops, in the profiler's words. Returns the ops' time.
std::uint64_t drop_totals(const Printout& printout, Events& run) {
  constexpr std::uint64_t least_sum = 100;  // smaller times are often equal by chance
  const auto end = after_last_op(run);
  const std::uint64_t of_ops = top_level_time(first_op(run), end);
  const bool is_a_telling_sum = end - first_op(run) > 1 && of_ops > least_sum;
  const auto is_total = [&](const Event& event) {
    return event.list == 0 &&
           (names_invoke(event.tag) || (is_a_telling_sum && event.time == of_ops) ||
            (is_named(printout, event.tag) && event.time >= of_ops && of_ops > jitter));
  };
  run.erase(std::remove_if(end, run.end(), is_total), run.end());
  return of_ops;
}

// Goes backwards, so that an event inside another has its own content first.
std::string place_holders(Printout& printout, Events& run, Suspects& suspects) {
  constexpr std::ptrdiff_t most_depth = 100;
  const std::uint64_t of_ops = drop_totals(printout, run);
  const auto end_of_ops = after_last_op(run);
  std::uint64_t before = top_level_time(run.begin(), run.end());
  std::ptrdiff_t work_left = most_depth * (run.end() - run.begin());
  bool is_among_ops = false;
  for (auto event = run.end(); event != run.begin();) {
    if ((--event)->is_op) is_among_ops = !event->starts_run;
    if (event->is_op || is_among_ops || event->list != 0 || event->time == 0) continue;
    before -= event->time;
    const Content content = content_of(event, run);
    work_left -= content.end - event;
    if (work_left < 0) return "the events from " + log_line(event->line) + " on nest too deeply";
    if (!is_named(printout, event->tag) && !names_invoke(event->tag)) {
      const bool may_be_a_total =
          event >= end_of_ops && event->time >= of_ops && of_ops > jitter &&
          (are_alike(event->time, of_ops) || are_alike(event->time, before));
      // Without the model it may be a custom op, and is added if that is wrong by 1% at most.
      const bool may_hold_ops =
          content.has_ops && (printout.has_models() || event->time < 100 * content.time);
      suspects.try_emplace(event->tag, true).first->second &=
          may_be_a_total || may_hold_ops || event->time < 2 * content.time;
      continue;
    }
    if (names_invoke(event->tag) ? !content.has_ops : content.end == event + 1) {
      return tag_at_line(*event) +
             " should be around the events that follow it, and is shorter than they are";
    }
    if (!printout.is_per_tag) event->index = 0;
    const std::size_t list = printout.number_of({Role::nested_events, row_name(*event), {}, 0});
    for (auto inner = event + 1; inner != content.end; ++inner) {
      if (inner->list == 0) inner->list = list;
    }
  }
  return {};
}

}  // namespace

std::string place_outer_events(Printout& printout) {
  Suspects suspects;
  // In a diff, only one log may have the event that is named.
  bool is_settled = is_named(printout, "none");
  for (Events& run : printout.runs) {
    for (const Event& event : run) is_settled |= !event.is_op && is_named(printout, event.tag);
    if (std::string error = place_holders(printout, run, suspects); !error.empty()) return error;
  }
  std::vector<std::string> unsure;
  for (const auto& [tag, fits] : suspects) {
    if (fits) unsure.push_back(quoted_excerpt(tag));
  }
  if (is_settled || unsure.empty()) return {};
  return list_in_words(unsure) +
         " may include the time of the events beside it, or add to it, and the log does not say "
         "which; give --around TAG for each that includes others, or --around none";
}

}  // namespace profwire::tool::micro
