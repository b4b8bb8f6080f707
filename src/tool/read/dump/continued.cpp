// A recorder that is not reset goes on counting, so each of its dumps holds the runs of the one
// before. A mean of both would count those twice.
#include <cmath>

#include "tool/common/lists.hpp"
#include "tool/read/dump/facts.hpp"

namespace profwire::tool {
namespace {

double sum_over(std::uint64_t runs, double mean) {
  return std::round(mean * static_cast<double>(runs));
}

// Whether `later` could be `earlier` with more calls added. The added time must then lie between
// the added calls times the minimum and times the maximum. Each figure may have been rounded, and
// so be off by 1.
bool is_part_of(const Row& earlier, std::uint64_t old_runs, const Row& later,
                std::uint64_t new_runs) {
  const CallTimes& old_times = earlier.call_times;
  const CallTimes& new_times = later.call_times;
  const double calls =
      sum_over(new_runs, later.calls.value_or(0)) - sum_over(old_runs, earlier.calls.value_or(0));
  const double time = sum_over(new_runs, later.figures[Metric::time]) -
                      sum_over(old_runs, earlier.figures[Metric::time]);
  return new_times.first == old_times.first && new_times.min <= old_times.min &&
         new_times.max >= old_times.max && calls >= 0 && time >= 0 &&
         time >= calls * (new_times.min.value_or(0) - 1) - 1 &&
         time <= calls * (new_times.max.value_or(0) + 1) + 1;
}

}  // namespace

// The later dump then has more runs, and each op has the same time for its first call.
bool is_continued_by(const Profile& earlier, const Profile& later) {
  if (!later.recorder || later.runs <= earlier.runs) return false;
  if (later.model_name != earlier.model_name) return false;
  if (const auto& old = earlier.whole_run) {
    const auto& now = later.whole_run;
    if (!now || now->runs < old->runs || now->min > old->min || now->max < old->max) return false;
    if (sum_over(now->runs, now->mean) < sum_over(old->runs, old->mean)) return false;
  }
  // The later dump may have new ops between the old ones.
  const std::vector<Row>& old_rows = earlier.run().rows;
  const std::vector<Row>& new_rows = later.run().rows;
  auto next = new_rows.begin();
  return !old_rows.empty() && has_only(old_rows, [&](const Row& row) {
    while (next != new_rows.end() && next->name != row.name) ++next;
    return next != new_rows.end() && is_part_of(row, earlier.runs, *next++, later.runs);
  });
}

}  // namespace profwire::tool
