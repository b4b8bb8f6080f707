// Tells, without a model, whether the numbers in rows' names are a device's positions or nodes.
#include <cmath>
#include <vector>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/model/fit.hpp"

namespace profwire::tool {
namespace {

// Whether the ops repeat as those of several calls of Invoke() do: all of them with times within a
// quarter, or the first few within a fiftieth. A model's own blocks differ by more than that.
bool seem_to_repeat(const std::vector<const Row*>& rows) {
  std::size_t work_left = 64 * rows.size();
  const auto repeats = [&](std::size_t period, std::size_t count, double tolerance) {
    double time = 0;
    double difference = 0;
    for (std::size_t i = 0; i != count && work_left != 0; ++i, --work_left) {
      if (rows[i]->type != rows[i + period]->type) return false;
      const double own = rows[i]->figures[Metric::time];
      time += own;
      difference += std::fabs(own - rows[i + period]->figures[Metric::time]);
    }
    return work_left == 0 || difference <= tolerance * time;
  };
  for (std::size_t period = 1; 2 * period <= rows.size(); ++period) {
    if (repeats(period, period, 0.02)) return true;
    if (rows.size() % period == 0 && repeats(period, rows.size() - period, 0.25)) return true;
  }
  return false;
}

}  // namespace

bool is_from_a_device(const Profile& profile) {
  return has_only(profile.run().rows,
                  [](const Row& row) { return row.name != row.type && row.stem == row.type; });
}

// Text does not say who timed it, while a ModelRuntimeDetails has real nodes with such names.
bool is_numbered_by_position(const Profile& profile) {
  return profile.timed_by == TimedBy::device ||
         (is_from_a_device(profile) && !ends_with(profile.message_type, "ModelRuntimeDetails"));
}

std::string why_numbers_may_not_be_nodes(const Profile& profile) {
  if (!is_numbered_by_position(profile)) return {};
  const OpTypes op_types = op_types_of_a_device({});
  std::vector<const Row*> rows;
  for (const Row& row : profile.run().rows) {
    if (split_index(row.name).index.empty()) continue;
    const std::string name = detail::quoted_excerpt(row.name);
    if (op_types.count(row.type) == 0) return name + " may be an event of the program's own";
    if (split_index(row.name).index != std::to_string(rows.size())) {
      return "the runs differ, or an event is lost, before " + name;
    }
    rows.push_back(&row);
  }
  return seem_to_repeat(rows) ? "its ops may be those of several calls of Invoke()" : "";
}

}  // namespace profwire::tool
