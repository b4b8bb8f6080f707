#include "tool/profile/time_units.hpp"

#include <algorithm>
#include <cmath>

namespace profwire::tool {
namespace {

// Replaces each time that is given by `change` of it.
template <class Change>
void change_each(std::initializer_list<std::optional<double>*> times, Change change) {
  for (std::optional<double>* const time : times) {
    if (*time) *time = change(**time);
  }
}

// An exact half is rounded up, even if the arithmetic that led to it left it a little short.
double nearest_whole(double time) {
  constexpr double few_last_bits = 1e-15;
  return std::floor(time + time * few_last_bits + 0.5);
}

}  // namespace

void convert_to_microseconds(Profile& profile) {
  if (!profile.in_ticks || profile.tick_hz == 0) return;
  profile.in_ticks = false;
  const auto convert = [&](double ticks) { return ticks_to_microseconds(ticks, profile.tick_hz); };
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) {
      row.figures[Metric::time] = convert(row.figures[Metric::time]);
      auto& [min, max, first, last] = row.call_times;
      change_each({&row.stddev, &min, &max, &first, &last, &row.max_per_run}, convert);
    }
    if (section.slowest_run) section.slowest_run->time = convert(section.slowest_run->time);
  }
  for (Measurement& each : profile.measurements) {
    each.total[Metric::time] = convert(each.total[Metric::time]);
  }
  if (auto& whole = profile.whole_run) {
    whole->mean = convert(whole->mean);
    change_each({&whole->min, &whole->max, &whole->between_ops}, convert);
  }
}

void round_to_microseconds(Profile& profile) {
  profile.has_whole_microseconds = true;
  for (Section& section : profile.sections) {
    const double runs = profile.runs_of(section);
    // A table's rows are shares of its total, so each passes on to the next what rounding leaves.
    double left = 0;
    for (Row& row : section.rows) {
      const double exact = row.figures[Metric::time] * runs + left;
      const double whole = nearest_whole(std::max(exact, 0.0));
      if (profile.timed_by == TimedBy::benchmark_model) left = exact - whole;
      row.figures[Metric::time] = whole / runs;
      auto& [min, max, first, last] = row.call_times;
      change_each({&min, &max, &first, &last}, nearest_whole);
    }
  }
}

}  // namespace profwire::tool
