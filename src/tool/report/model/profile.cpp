#include "tool/report/model/profile.hpp"

#include <map>

namespace profwire::tool::report {
namespace {

void drop_if_unusable(std::optional<double>& value) {
  if (value && !is_usable(*value)) value.reset();
}

}  // namespace

double Section::total(Metric metric) const {
  Sum sum;
  for (const Row& row : rows) sum.add(row.figures[metric]);
  return sum.value();
}

void settle(Profile& profile) {
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) {
      for (const Metric metric : all_metrics) {
        double& figure = row.figures[metric];
        if (!is_usable(figure)) ++profile.unusable_figures[metric];
        if (!is_usable(figure) || figure == 0) {
          figure = 0;  // and not -0
        } else {
          section.carries[metric] = true;
        }
      }
      drop_if_unusable(row.calls);
      drop_if_unusable(row.spread);
      if (!row.type.empty()) section.has_types = true;
    }
  }
}

std::optional<double> joint_spread(std::optional<double> a, std::optional<double> b) {
  if (a && b) return std::hypot(*a, *b);
  return a ? a : b;
}

std::vector<Row> rows_by_type(const Section& section) {
  std::vector<Row> groups;
  std::vector<PerMetric<Sum>> sums;
  std::map<std::string_view, std::size_t> positions;
  for (const Row& row : section.rows) {
    const std::string_view untyped = row.op_count == 0 ? row.name : "(no type)";
    const std::string_view name = row.type.empty() ? untyped : row.type;
    const auto [position, is_new] = positions.try_emplace(name, groups.size());
    if (is_new) {
      groups.push_back({name, name, row.type, Tree::root, {}, {}, {}, 0});
      sums.emplace_back();
    }
    Row& group = groups[position->second];
    for (const Metric metric : all_metrics) {
      Sum& sum = sums[position->second][metric];
      sum.add(row.figures[metric]);
      group.figures[metric] = sum.value();
    }
    if (row.calls) group.calls = group.calls.value_or(0) + *row.calls;
    group.spread = joint_spread(group.spread, row.spread);
    group.op_count += row.op_count;
  }
  return groups;
}

}  // namespace profwire::tool::report
