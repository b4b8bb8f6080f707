// A program's event may be around others, which then must not be added to it. The log does not mark
// that, so the event must be `Invoke`, or be named by --around. Any other that could be around
// others is asked about.
#include <algorithm>
#include <cstddef>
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

class OuterEvents {
 public:
  explicit OuterEvents(Printout& printout) : printout_(printout), named_(printout.request.around) {}

  std::string place() && {
    for (Events& run : printout_.runs) {
      drop_totals(run);
      if (std::string error = place_holders(run); !error.empty()) return error;
    }
    // In a diff, only one log may have the event.
    bool is_settled = is_named("none");
    std::vector<std::string> unsure;
    for (const auto& [tag, fits] : always_fits_) {
      is_settled |= is_named(tag);
      if (fits) unsure.push_back(detail::quoted_excerpt(tag));
    }
    if (is_settled || unsure.empty()) return {};
    return list_in_words(unsure) +
           " may include the time of the events beside it, or add to it, and the log does not say "
           "which; give --around TAG for each that includes others, or --around none";
  }

 private:
  bool is_named(std::string_view tag) const {
    return std::find(named_.begin(), named_.end(), tag) != named_.end();
  }

  void note(const Event& event, bool fits) {
    always_fits_.try_emplace(event.tag, true).first->second &= fits;
  }

  // A program may print its own total after the ops, in the profiler's words.
  void drop_totals(Events& run) {
    const auto first = std::find_if(run.begin(), run.end(), is_op);
    const auto end = after_last_op(run);
    const std::uint64_t of_ops = top_level_time(first, end);
    constexpr std::uint64_t least_sum = 100;  // smaller times are often equal by chance
    const bool is_a_telling_sum = end - first > 1 && of_ops > least_sum;
    std::uint64_t of_all = top_level_time(run.begin(), end);
    const auto is_total = [&](const Event& event) {
      if (event.list != 0) return false;
      if (names_invoke(event.tag) || (is_a_telling_sum && event.time == of_ops)) return true;
      const bool is_long_enough = event.time >= of_ops && of_ops > jitter;
      if (is_long_enough &&
          (is_named(event.tag) || are_alike(event.time, of_ops) || are_alike(event.time, of_all))) {
        may_be_totals_.insert(event.line);
        note(event, true);
      }
      of_all += event.time;
      return is_long_enough && is_named(event.tag);
    };
    run.erase(std::remove_if(end, run.end(), is_total), run.end());
  }

  // Goes backwards, so that an event inside another has its own content first.
  std::string place_holders(Events& run) {
    constexpr std::ptrdiff_t most_depth = 100;
    std::ptrdiff_t work_left = most_depth * (run.end() - run.begin());
    bool is_among_ops = false;
    for (auto event = run.end(); event != run.begin();) {
      if ((--event)->is_op) is_among_ops = !event->starts_run;
      if (event->is_op || is_among_ops || event->list != 0 || event->time == 0) continue;
      const Content content = content_of(event, run);
      work_left -= content.end - event;
      if (work_left < 0) return "the events from " + log_line(event->line) + " on nest too deeply";
      if (!is_named(event->tag) && !names_invoke(event->tag)) {
        // Without the model, an event that the ops would not half fill is taken for a custom op.
        note(*event,
             event->time < 2 * content.time || (content.has_ops && printout_.has_models()) ||
                 may_be_totals_.count(event->line) != 0);
        continue;
      }
      if (names_invoke(event->tag) ? !content.has_ops : content.end == event + 1) {
        return detail::quoted_excerpt(event->tag) + " at " + log_line(event->line) +
               " should be around the events that follow it, and is shorter than they are";
      }
      if (is_named(event->tag)) note(*event, true);
      if (!printout_.form.is_per_tag) event->index = 0;
      const std::uint32_t list = printout_.number_of({Role::nested_events, row_name(*event)});
      for (auto inner = event + 1; inner != content.end; ++inner) {
        if (inner->list == 0) inner->list = list;
      }
    }
    return {};
  }

  Printout& printout_;
  const std::vector<std::string>& named_;
  std::set<std::size_t> may_be_totals_;  // the lines of events about as long as what is before them
  // Whether an event's time would let it include others, in each run that has it.
  std::map<std::string_view, bool> always_fits_;
};

}  // namespace

std::string place_outer_events(Printout& printout) { return OuterEvents(printout).place(); }

}  // namespace profwire::tool::micro
