// The recorder cannot see a whole period of its counter that passes between two of its calls, so an
// op that grows past the period seems to get faster. This finds the dumps that are at risk. Under
// 32 bits, a stretch of over a tenth of the period is a doubt. On any counter, 95% of it is one.
#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>

#include "tool/read/dump/facts.hpp"

namespace profwire::tool {
namespace {

struct Stretch {
  double ticks = 0;
  std::string what;
};

// The time that a call or a run spends outside the events within it: the mean, or if that is more,
// what the slowest has left when each of those events is at its slowest.
double time_outside(const Section& inside, double mean, double slowest, double calls) {
  double events = 0;
  for (const Row& row : inside.rows) {
    events += row.call_times.max.value_or(0) * std::ceil(row.calls.value_or(0) / calls);
  }
  return std::max((mean - inside.total(Metric::time)) / calls, slowest - events);
}

// The events inside an op read the counter too, so only the rest of its time counts. How that is
// spread between them is not known, so it is taken as one stretch, and so is the time between ops.
Stretch longest_stretch(const Profile& profile) {
  std::map<std::string_view, const Section*> insides;
  for (const Section& section : profile.sections) {
    if (section.is_inside_other_ops()) insides[section.name] = &section;
  }
  Stretch longest;
  if (const auto& whole = profile.whole_run; whole && whole->between_ops) {
    longest = {time_outside(profile.run(), whole->mean, whole->max.value_or(0), 1),
               "the gaps between a run's ops together"};
  }
  for (const Section& section : profile.sections) {
    if (section.is_initialization()) continue;
    for (const Row& row : section.rows) {
      Stretch own{row.call_times.max.value_or(0), {}};
      if (own.ticks <= longest.ticks) continue;
      if (section.role != Role::run) own.what.append(section.name).append("/");
      own.what += profile.has_only_whole_runs ? "a run" : row.name;
      if (const auto inside = insides.find(own.what); inside != insides.end() && row.calls > 0.0) {
        const double mean = row.figures[Metric::time];
        own.ticks = time_outside(*inside->second, mean, own.ticks, row.calls.value_or(1));
        own.what.insert(0, "the gaps between the events in ").append(" together");
      }
      if (own.ticks > longest.ticks) longest = std::move(own);
    }
  }
  return longest;
}

}  // namespace

void check_counter(Profile& profile) {
  const std::uint32_t bits = profile.recorder.value_or(RecorderState()).counter_bits;
  if (bits == 0 || bits > 32 || !profile.in_ticks) return;
  const auto text_for = [](const std::string& what, double share) {
    const auto percent = static_cast<int>(std::clamp(std::ceil(100 * share) - 1, 0.0, 100.0));
    return what + " took over " + std::to_string(percent) + "% of the counter's period";
  };
  const std::string call = profile.has_only_whole_runs ? "a run" : "an op";
  const Stretch stretch = bits < 32 ? longest_stretch(profile) : Stretch();
  const double of_counter = std::ldexp(stretch.ticks, -static_cast<int>(bits));
  // An op's time has 32 bits, even if the events inside it extend the counter.
  double of_32_bits = 0;
  for (const Row& row : profile.run().rows) {
    of_32_bits = std::max(of_32_bits, std::ldexp(row.call_times.max.value_or(0), -32));
  }
  // If the counter counts down, a short op seems to last nearly a whole period. The same happens
  // now and then if the counter wraps earlier than the recorder was told.
  constexpr double nearly_all = 0.95;
  if (const double share = std::max(of_counter, of_32_bits); share >= nearly_all) {
    profile.doubts.push_back(text_for(of_counter > of_32_bits ? stretch.what : call, share) +
                             ", as when the counter counts down, has fewer bits than the recorder "
                             "was told, or is reloaded early");
  } else if (of_counter > 0.1) {
    profile.doubts.push_back(
        text_for(stretch.what, of_counter) +
        ", and a time past the period reads too short; widen the counter from " +
        std::to_string(bits) + " bits to 32, or take a slower one");
  } else if (of_32_bits >= 0.5) {
    profile.warnings.push_back(text_for(call, of_32_bits) +
                               "; one that outlasts it would read too short, so check that it "
                               "counts up, and take a slower one");
  }
}

}  // namespace profwire::tool
