#include "tool/read/dump/counter.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

namespace profwire::tool {
namespace {

struct Stretch {
  double ticks = 0;
  std::string what;
};

// The events inside an op read the counter too, so only the rest of its time counts. How that is
// spread between them is not known, so it is taken as one stretch, and so is the time between ops.
Stretch longest_stretch(const Profile& profile) {
  std::map<std::string_view, double> inside;
  for (const Section& section : profile.sections) {
    if (section.role == Role::nested_events) inside[section.name] = section.total(Metric::time);
  }
  Stretch longest;
  if (profile.whole_run)
    longest = {profile.whole_run->between_ops.value_or(0), "the time between ops"};
  for (const Section& section : profile.sections) {
    if (section.is_initialization()) continue;
    const std::string path = section.role == Role::run ? "" : std::string(section.name) + "/";
    for (const Row& row : section.rows) {
      double ticks = row.call_times.max.value_or(0);
      if (ticks <= longest.ticks) continue;
      const std::string name = path + std::string(row.name);
      if (const auto events = inside.find(name); events != inside.end() && row.calls > 0.0) {
        ticks = (row.figures[Metric::time] - events->second) / row.calls.value_or(1);
      }
      if (ticks > longest.ticks) longest = {ticks, profile.has_only_whole_runs ? "a run" : name};
    }
  }
  return longest;
}

// An op's time has 32 bits, even if the events inside it extend the counter.
double longest_call(const Profile& profile) {
  double longest = 0;
  for (const Row& row : profile.run().rows)
    longest = std::max(longest, row.call_times.max.value_or(0));
  return longest;
}

}  // namespace

void check_counter(Profile& profile) {
  const std::uint32_t bits = profile.recorder.value_or(RecorderState()).counter_bits;
  if (bits == 0 || bits > 32 || !profile.in_ticks) return;
  const auto text_for = [](const std::string& what, double share) {
    const auto percent = static_cast<int>(std::clamp(100 * share, 0.0, 100.0));
    return what + " took " + std::to_string(percent) + "% of the counter's period";
  };
  const Stretch stretch = bits < 32 ? longest_stretch(profile) : Stretch();
  const double of_counter = std::ldexp(stretch.ticks, -static_cast<int>(bits));
  const double of_32_bits = std::ldexp(longest_call(profile), -32);
  // If the counter counts down, a short op seems to last nearly a whole period. The same happens
  // now and then if the counter wraps earlier than the recorder was told.
  constexpr double nearly_all = 0.95;
  if (const double share = std::max(of_counter, of_32_bits); share >= nearly_all) {
    profile.doubts.push_back(text_for("an op", share) +
                             ", as when the counter counts down, has fewer bits than the recorder "
                             "was told, or is reloaded early");
  } else if (of_counter > 0.1) {
    profile.doubts.push_back(
        text_for(stretch.what, of_counter) +
        ", and a time past the period reads too short; widen the counter from " +
        std::to_string(bits) + " bits to 32, or take a slower one");
  } else if (of_32_bits >= 0.5) {
    profile.warnings.push_back(text_for("an op", of_32_bits) +
                               "; one that outlasts it would read too short, so check that it "
                               "counts up, and take a slower one");
  }
}

}  // namespace profwire::tool
