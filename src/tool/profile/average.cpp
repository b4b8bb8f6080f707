#include "tool/profile/average.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

namespace profwire::tool {
namespace {

bool has_own_runs(const Section& section) {
  return role_spec(section.role).accounting == Accounting::beside_the_total;
}

}  // namespace

std::string_view Average::keep(std::string_view name) {
  const auto known = names_.find(name);
  return known != names_.end() ? *known : *names_.insert(mean_.texts.keep(std::string(name))).first;
}

void Average::add(const Profile& profile, double weight) {
  weight_ += weight;
  call_sites_.assign(profile.call_sites.size(), Tree::root);
  for (Tree::Id id = 1; id != call_sites_.size(); ++id) {
    const Tree::Node& site = profile.call_sites[id];
    call_sites_[id] = mean_.call_sites.child(call_sites_[site.parent], keep(site.label));
  }
  std::map<SectionKey, std::size_t> seen;
  for (const Section& section : profile.sections) {
    // The runs of all profiles are matched, even if their subgraphs have different names.
    const std::string_view name = section.role == Role::run ? "" : keep(section.name);
    const std::size_t repeat = seen[{section.role_in_text(), name, 0}]++;
    const auto [position, is_new] =
        section_positions_.try_emplace({section.role_in_text(), name, repeat}, sums_.size());
    if (is_new) {
      sums_.push_back({section.role, keep(section.name), {}, {}, true, false, section.slowest_run});
      sums_.back().subgraph_index = section.subgraph_index;
      sums_.back().unlisted_macs = section.unlisted_macs;
      variances_.emplace_back();
      own_weights_.push_back(0);
    }
    Section& sum = sums_[position->second];
    // Keep the slowest, which becomes unknown for good once any profile lacks it.
    if (!section.slowest_run ||
        (sum.slowest_run && section.slowest_run->time > sum.slowest_run->time)) {
      sum.slowest_run = section.slowest_run;
    }
    for (const Metric metric : all_metrics) sum.has_metric[metric] |= section.has_metric[metric];
    if (sum.unlisted_macs != section.unlisted_macs) sum.unlisted_macs.reset();
    sum.has_ops &= section.has_ops;
    sum.has_types |= section.has_types;
    const double own_weight = std::max(1.0, static_cast<double>(section.own_runs));
    own_weights_[position->second] += own_weight;
    add_rows(section, position->second, has_own_runs(section) ? own_weight : weight);
  }
}

void Average::add_rows(const Section& section, std::size_t position, double weight) {
  std::vector<Row>& sums = sums_[position].rows;
  std::map<RowKey, std::size_t> seen;
  for (const Row& row : section.rows) {
    const Tree::Id site = call_sites_[row.call_site];
    const std::size_t repeat = seen[{position, row.name, row.type, site, 0}]++;
    auto entry = row_positions_.find({position, row.name, row.type, site, repeat});
    if (entry == row_positions_.end()) {
      Row& added = sums.emplace_back(
          Row{keep(row.name), keep(row.stem), keep(row.type), site, {}, {}, {}, row.op_count});
      added.work = row.work;
      added.is_stage = row.is_stage;
      const RowKey key{position, added.name, added.type, site, repeat};
      entry = row_positions_.emplace(key, sums.size() - 1).first;
    }
    Row& sum = sums[entry->second];
    if (sum.work.layer != row.work.layer || sum.work.macs != row.work.macs) {
      sum.work = {};
      sum.work.lacks_macs = true;
      sums_[position].unlisted_macs.reset();
    }
    merge_call_details(row, weight, sum);
    for (const Metric metric : all_metrics) sum.figures[metric] += weight * row.figures[metric];
    if (row.calls) sum.calls = sum.calls.value_or(0) + weight * *row.calls;
    const double time = row.figures[Metric::time];
    variances_[position].resize(sums.size());
    VarianceSums& variance = variances_[position][entry->second];
    variance.squared_times += weight * time * time;
    variance.weight += weight;
    // A profile of a single run needs no recorded deviation: its variance is 0.
    if (!row.stddev && weight != 1) continue;
    variance.recorded += weight * std::pow(row.stddev.value_or(0), 2);
    variance.recorded_weight += weight;
  }
}

std::vector<Section> Average::finish() && {
  if (sums_.empty()) return {Section()};
  for (std::size_t i = 0; i != sums_.size(); ++i) {
    const double weight = has_own_runs(sums_[i]) ? own_weights_[i] : weight_;
    if (has_own_runs(sums_[i]))
      sums_[i].own_runs = static_cast<std::uint64_t>(std::min(weight, 1e18));
    const VarianceSums* variance = variances_[i].data();
    for (Row& row : sums_[i].rows) {
      for (const Metric metric : all_metrics) row.figures[metric] /= weight;
      if (row.calls) *row.calls /= weight;
      if (row.parts) row.parts = {row.parts->cpu / weight, row.parts->accelerator / weight};
      const double within =
          variance->recorded == 0
              ? 0
              : variance->recorded * (variance->weight / variance->recorded_weight);
      const double time = row.figures[Metric::time];
      row.stddev =
          std::sqrt(std::max(0.0, (variance->squared_times + within) / weight - time * time));
      ++variance;
    }
  }
  return std::move(sums_);
}

}  // namespace profwire::tool
