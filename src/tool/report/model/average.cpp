#include "tool/report/model/average.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace profwire::tool::report {

void Average::add(const std::vector<Section>& sections, double weight) {
  weight_ += weight;
  std::map<SectionKey, std::size_t> seen;
  for (const Section& section : sections) {
    // There is one run, whatever it is called.
    const std::string_view name = section.role == Role::run ? "" : section.name;
    const std::size_t repeat = seen[{section.role, name, 0}]++;
    const auto [position, is_new] =
        section_positions_.try_emplace({section.role, name, repeat}, sums_.size());
    if (is_new) sums_.push_back({section.role, section.name, {}, {}, true, false});
    Section& sum = sums_[position->second];
    for (const Metric metric : all_metrics) sum.carries[metric] |= section.carries[metric];
    sum.has_ops &= section.has_ops;
    sum.has_types |= section.has_types;
    add_rows(section, position->second, weight);
  }
}

void Average::add_rows(const Section& section, std::size_t position, double weight) {
  std::vector<Row>& sums = sums_[position].rows;
  std::map<RowKey, std::size_t> seen;
  for (const Row& row : section.rows) {
    const std::size_t repeat = seen[{position, row.name, row.type, row.place, 0}]++;
    const auto [entry, is_new] =
        row_positions_.try_emplace({position, row.name, row.type, row.place, repeat}, sums.size());
    if (is_new) sums.push_back({row.name, row.stem, row.type, row.place, {}, {}, 0, row.op_count});
    Row& sum = sums[entry->second];
    for (const Metric metric : all_metrics) sum.figures[metric] += weight * row.figures[metric];
    if (row.calls) sum.calls = sum.calls.value_or(0) + weight * *row.calls;
    const double time = row.figures[Metric::time];
    const double spread = row.spread.value_or(0);
    *sum.spread += weight * (time * time + spread * spread);
  }
}

std::vector<Section> Average::finish() && {
  if (sums_.empty()) return {Section()};
  for (Section& section : sums_) {
    for (Row& row : section.rows) {
      for (const Metric metric : all_metrics) row.figures[metric] /= weight_;
      if (row.calls) *row.calls /= weight_;
      const double time = row.figures[Metric::time];
      row.spread = std::sqrt(std::max(0.0, *row.spread / weight_ - time * time));
    }
  }
  return std::move(sums_);
}

}  // namespace profwire::tool::report
