#include "tool/profile/mean.hpp"

#include <algorithm>
#include <cmath>

#include "tool/common/numbers.hpp"

namespace profwire::tool {
namespace {

std::uint64_t saturating_add(std::uint64_t a, std::uint64_t b) {
  return a + std::min(b, UINT64_MAX - a);
}

const char* kind_of_rows(const Profile& profile) {
  if (profile.whole_model) return "only whole runs";
  const bool has_times = profile.run().has_metric[Metric::time];
  if (profile.run().has_only_types()) return has_times ? "only types" : "types with no times";
  return has_times ? "single ops" : "ops with no times";
}

WholeRun joined(const WholeRun& a, const WholeRun& b) {
  const auto runs = static_cast<double>(a.runs);
  const auto more = static_cast<double>(b.runs);
  const auto mean_of = [&](double x, double y) { return (x * runs + y * more) / (runs + more); };
  WholeRun both{saturating_add(a.runs, b.runs), mean_of(a.mean, b.mean), {}, {}, {}};
  if (a.min && b.min) both.min = std::min(a.min, b.min);
  if (a.max && b.max) both.max = std::max(a.max, b.max);
  if (a.between_ops && b.between_ops) both.between_ops = mean_of(*a.between_ops, *b.between_ops);
  both.rows_include_warmup = a.rows_include_warmup || b.rows_include_warmup;
  return both;
}

}  // namespace

std::string LikenessCheck::add(const std::string& input, const Profile& profile) {
  // Each of tfprof's views measures in its own way.
  std::string kind = std::string(profile.producer).append(kind_of_rows(profile));
  if (profile.producer == "tfprof") {
    kind.append(profile.message_type) += std::to_string(static_cast<int>(profile.hierarchy));
  }
  const std::string text = std::string(profile.source) + " with " + kind_of_rows(profile);
  // The inputs are compared with the first that says who timed it.
  if (kind_.empty() || (kind == kind_ && timed_by_ == TimedBy::unknown)) {
    kind_ = kind;
    timed_by_ = profile.timed_by;
    first_ = input + " (" + text + ")";
  }
  const bool is_timed_alike = profile.timed_by == TimedBy::unknown || profile.timed_by == timed_by_;
  if (kind == kind_ && is_timed_alike) return {};
  return "it (" + text + ") has no mean with " + first_ + ", as they do not measure alike";
}

std::string_view Mean::keep(std::string_view name) {
  const auto known = names_.find(name);
  return known != names_.end() ? *known : *names_.insert(mean_.texts.keep(std::string(name))).first;
}

std::string Mean::add(const std::string& input, const Profile& profile) {
  if (sums_.empty()) {
    mean_.message_type = profile.message_type;
    mean_.producer = profile.producer;
    mean_.source = profile.source;
    mean_.hierarchy = profile.hierarchy;
    mean_.in_run_order = profile.in_run_order;
    mean_.in_ticks = profile.in_ticks;
    mean_.tick_hz = profile.tick_hz;
    mean_.has_only_whole_runs = profile.has_only_whole_runs;
  } else if (profile.in_ticks != mean_.in_ticks ||
             profile.has_only_whole_runs != mean_.has_only_whole_runs) {
    return "it has no mean with " + metrics_of_inputs_.begin()->first +
           (profile.in_ticks != mean_.in_ticks
                ? ": one has ticks and the other microseconds; give the rate with --tick-hz"
                : ": one has ops, and one only whole runs");
  }
  const Section& run = profile.run();
  Measurement& measurement = mean_.measurements.emplace_back(Measurement{{}, profile.runs_of(run)});
  for (const Metric metric : all_metrics) {
    measurement.total[metric] = run.total(metric);
    mean_.unusable_figures[metric] += profile.unusable_figures[metric];
    metrics_of_inputs_[input][metric] |= run.has_metric[metric];
  }
  fewest_rows_ = std::min(fewest_rows_, run.rows.size());
  if (measurement.total[Metric::time] == 0) input_without_time_ = input;
  if (profile.may_be_cut())
    shortest_maybe_cut_ = std::min(shortest_maybe_cut_, {run.rows.size(), input});
  add_sections(profile, measurement.weight);
  add_facts(profile);
  return {};
}

void Mean::add_sections(const Profile& profile, double weight) {
  weight_ += weight;
  call_sites_.assign(profile.call_sites.size(), Tree::root);
  for (Tree::Id id = 1; id != call_sites_.size(); ++id) {
    const Tree::Node& site = profile.call_sites[id];
    call_sites_[id] = mean_.call_sites.child(call_sites_[site.parent], keep(site.label));
  }
  std::map<SectionKey, std::size_t> seen;
  for (const Section& section : profile.sections) {
    // The runs of all profiles are matched, even if their subgraphs have different names.
    SectionKey key{section.role_in_text(), section.role == Role::run ? "" : keep(section.name), 0};
    std::get<2>(key) = seen[key]++;
    const auto [position, is_new] = positions_.try_emplace(key, sums_.size());
    if (is_new) sums_.push_back({section});
    SectionSum& sum = sums_[position->second];
    Section& all = sum.section;
    if (is_new) all.name = keep(section.name);
    // The slowest run becomes unknown for good once any profile lacks it.
    const auto& slowest = section.slowest_run;
    if (!slowest || (all.slowest_run && slowest->time > all.slowest_run->time))
      all.slowest_run = slowest;
    for (const Metric metric : all_metrics) all.has_metric[metric] |= section.has_metric[metric];
    if (all.unlisted_macs != section.unlisted_macs) all.unlisted_macs.reset();
    all.has_ops &= section.has_ops;
    all.has_types |= section.has_types;
    const double own_weight = std::max(1.0, static_cast<double>(section.own_runs));
    sum.own_weight += own_weight;
    const bool has_own_runs = section.accounting() == Accounting::beside_the_total;
    add_rows(section, has_own_runs ? own_weight : weight, sum);
  }
}

void Mean::add_rows(const Section& section, double weight, SectionSum& sum) {
  std::map<RowKey, std::size_t> seen;
  for (const Row& row : section.rows) {
    const Tree::Id site = call_sites_[row.call_site];
    const std::size_t repeat = seen[{row.name, row.type, site, 0}]++;
    auto position = sum.positions.find({row.name, row.type, site, repeat});
    if (position == sum.positions.end()) {
      Row added{keep(row.name), keep(row.stem), keep(row.type), site, {}, {}, {}, row.op_count};
      added.work = row.work;
      added.is_stage = row.is_stage;
      const RowKey key{added.name, added.type, site, repeat};
      position = sum.positions.emplace(key, sum.rows.size()).first;
      sum.rows.push_back({added});
    }
    RowSum& sums = sum.rows[position->second];
    Row& all = sums.row;
    if (all.work.layer != row.work.layer || all.work.macs != row.work.macs) {
      all.work = {};
      all.work.lacks_macs = true;
      sum.section.unlisted_macs.reset();
    }
    merge_call_details(row, weight, all);
    for (const Metric metric : all_metrics) all.figures[metric] += weight * row.figures[metric];
    if (row.calls) all.calls = all.calls.value_or(0) + weight * *row.calls;
    sums.squared_times += weight * row.figures[Metric::time] * row.figures[Metric::time];
    sums.weight += weight;
    // A profile of a single run needs no recorded deviation: its variance is 0.
    if (!row.stddev && weight != 1) continue;
    sums.recorded += weight * std::pow(row.stddev.value_or(0), 2);
    sums.recorded_weight += weight;
  }
}

void Mean::add_facts(const Profile& profile) {
  has_unknown_runs_ |= profile.runs == 0 || profile.runs > UINT64_MAX - mean_.runs;
  mean_.runs = saturating_add(mean_.runs, profile.runs);
  if (const auto& whole = profile.whole_run) {
    mean_.whole_run = mean_.whole_run ? joined(*mean_.whole_run, *whole) : *whole;
  }
  some_lack_whole_run_ |= !profile.whole_run;
  if (profile.source != mean_.source) mean_.source = mean_.producer;
  if (profile.timed_by != TimedBy::unknown) mean_.timed_by = profile.timed_by;
  if (profile.tick_hz != mean_.tick_hz) mean_.tick_hz = 0;
  mean_.has_whole_microseconds |= profile.has_whole_microseconds;
  mean_.dropped_events = saturating_add(mean_.dropped_events, profile.dropped_events);
  mean_.arena_bytes = std::max(mean_.arena_bytes, profile.arena_bytes);
  mean_.has_several_arenas |= profile.has_several_arenas;
  mean_.has_uneven_stages |= profile.has_uneven_stages;
  mean_.has_layers |= profile.has_layers;
  mean_.hidden_layers.insert(profile.hidden_layers.begin(), profile.hidden_layers.end());
  mean_.may_lack_its_start |= profile.may_lack_its_start;
  mean_.may_lack_its_end |= profile.may_lack_its_end;
  if (const auto& calls = profile.timeline) {
    auto& all = mean_.timeline ? *mean_.timeline : mean_.timeline.emplace();
    for (TimedCall call : *calls) {
      for (auto* name : {&call.name, &call.type, &call.device}) *name = keep(*name);
      all.push_back(call);
    }
  }
  if (mean_.model_name.empty()) mean_.model_name = keep(profile.model_name);
  if (mean_.model_file.empty()) mean_.model_file = keep(profile.model_file);
  mean_.dump_number = profile.dump_number;
}

Section Mean::mean_of(SectionSum& sum) const {
  Section section = std::move(sum.section);
  const bool has_own_runs = section.accounting() == Accounting::beside_the_total;
  const double weight = has_own_runs ? sum.own_weight : weight_;
  section.own_runs = has_own_runs ? static_cast<std::uint64_t>(std::min(weight, 1e18)) : 0;
  section.rows.clear();
  for (const RowSum& sums : sum.rows) {
    Row& row = section.rows.emplace_back(sums.row);
    for (const Metric metric : all_metrics) row.figures[metric] /= weight;
    if (row.calls) *row.calls /= weight;
    if (row.parts) row.parts = {row.parts->cpu / weight, row.parts->accelerator / weight};
    const double within =
        sums.recorded == 0 ? 0 : sums.recorded * (sums.weight / sums.recorded_weight);
    const double time = row.figures[Metric::time];
    row.stddev = std::sqrt(std::max(0.0, (sums.squared_times + within) / weight - time * time));
  }
  return section;
}

Profile Mean::finish(std::string_view file, std::string_view noun, Diagnostics& diagnostics) && {
  mean_.sections.clear();
  for (SectionSum& sum : sums_) mean_.sections.push_back(mean_of(sum));
  mean_.measurement_noun = noun;
  const std::string inputs = counted(mean_.measurements.size(), noun);
  const char* const how = has_unknown_runs_ ? "" : ", weighted by their runs";
  diagnostics.note(file, "showing the mean of " + inputs + how);
  // A figure that only some inputs have would count as zero in the others.
  Section& run = mean_.run();
  for (const auto& input : metrics_of_inputs_) {
    for (const Metric metric : all_metrics) run.has_metric[metric] &= input.second[metric];
  }
  // A dump should have had its whole runs, but benchmark_model's files never do.
  if (some_lack_whole_run_ && mean_.whole_run && mean_.timed_by == TimedBy::device) {
    mean_.doubts.emplace_back("only some have the whole run's time, so it is left out");
    mean_.whole_run.reset();
  }
  if (mean_.whole_run) mean_.whole_run->is_of_some_inputs = some_lack_whole_run_;
  if (!input_without_time_.empty() && run.has_metric[Metric::time] &&
      run.total(Metric::time) != 0) {
    mean_.doubts.push_back("a total in " + input_without_time_ +
                           " is zero, as if no clock ran, and lowers the mean");
  }
  if (shortest_maybe_cut_.first < run.rows.size()) {
    mean_.doubts.push_back(shortest_maybe_cut_.second +
                           " has one run, and only a part of the ops, as if it were cut off");
  }
  for (const std::string& doubt : mean_.doubts) diagnostics.warning(file, doubt);
  if (has_unknown_runs_ && std::exchange(mean_.runs, 0) != 0) {
    diagnostics.warning(file, "only some say how many runs they had, so the others count as one");
  }
  if (metrics_of_inputs_.size() > 1 && run.rows.size() != fewest_rows_) {
    const std::string ops = std::to_string(run.rows.size() - fewest_rows_) + " of the " +
                            counted(run.rows.size(), "op");
    diagnostics.warning(file, "the ops differ: one lacks " + ops + ", which count as 0 there");
  }
  return std::move(mean_);
}

}  // namespace profwire::tool
