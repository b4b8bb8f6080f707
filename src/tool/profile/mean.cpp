#include "tool/profile/mean.hpp"

#include <algorithm>

#include "tool/common/numbers.hpp"

namespace profwire::tool {
namespace {

bool measure_alike(const Profile& one, const Profile& other) {
  const bool is_other_view = one.producer == "tfprof" && (one.message_type != other.message_type ||
                                                          one.hierarchy != other.hierarchy);
  return one.producer == other.producer && !is_other_view && !are_timed_differently(one, other);
}

double weighted_mean(double one, std::uint64_t its_runs, double other, std::uint64_t other_runs) {
  const auto runs = static_cast<double>(its_runs);
  const auto more = static_cast<double>(other_runs);
  return (one * runs + other * more) / (runs + more);
}

WholeRun joined(const WholeRun& a, const WholeRun& b) {
  WholeRun both{saturating_add(a.runs, b.runs),
                weighted_mean(a.mean, a.runs, b.mean, b.runs),
                std::min(a.min, b.min),  // which is empty if either is
                a.max && b.max ? std::max(a.max, b.max) : std::nullopt,
                {},
                a.rows_include_warmup || b.rows_include_warmup};
  if (a.between_ops && b.between_ops) {
    both.between_ops = weighted_mean(*a.between_ops, a.runs, *b.between_ops, b.runs);
  }
  return both;
}

}  // namespace

std::string LikenessCheck::add(const std::string& input, const Profile& profile) {
  const Section& run = profile.run();
  std::string difference;
  if (first_input_.empty()) {
    first_.message_type = profile.message_type;
    first_.producer = profile.producer;
    first_.hierarchy = profile.hierarchy;
    has_no_ops_ = profile.whole_model.has_value();
    has_times_ = run.has_metric[Metric::time];
    has_only_types_ = run.has_only_types();
  } else if (!measure_alike(first_, profile)) {
    difference = "they have different producers, which do not measure alike: " +
                 std::string(profile.source) + " and " + std::string(first_.source);
  } else if (profile.whole_model.has_value() != has_no_ops_) {
    difference = "one has ops, and one only whole runs";
  } else if (run.has_metric[Metric::time] != has_times_) {
    difference = "only one has times";
  } else if (run.has_only_types() != has_only_types_) {
    difference = "one has single ops, and one only types";
  }
  if (!difference.empty()) return "it has no mean with " + first_input_ + ": " + difference;
  // Later inputs are compared with the first that says who timed it.
  if (first_input_.empty() ||
      (first_.timed_by == TimedBy::unknown && profile.timed_by != first_.timed_by)) {
    first_input_ = input;
    first_.source = profile.source;
    first_.timed_by = profile.timed_by;
  }
  return {};
}

std::string Mean::add(const std::string& input, const Profile& profile) {
  if (input_count_ == 0) {
    mean_.message_type = profile.message_type;
    mean_.producer = profile.producer;
    mean_.source = profile.source;
    mean_.hierarchy = profile.hierarchy;
    mean_.in_run_order = profile.in_run_order;
    mean_.in_ticks = profile.in_ticks;
    mean_.tick_hz = profile.tick_hz;
    mean_.has_only_whole_runs = profile.has_only_whole_runs;
  }
  if (profile.in_ticks != mean_.in_ticks) {
    return "it has no mean with " + std::string(input_) +
           ": one has ticks and the other microseconds; give the rate with --tick-hz";
  }
  if (profile.has_only_whole_runs != mean_.has_only_whole_runs) {
    return "it has no mean with " + std::string(input_) + ": one has ops, and one only whole runs";
  }
  if (input_count_ == 0 || input != input_) {
    ++input_count_;
    input_ = mean_.texts.keep(input);
    input_has_metric_ = {};
  }
  add_runs(profile);
  add_facts(profile);
  return {};
}

void Mean::add_runs(const Profile& profile) {
  const Section& run = profile.run();
  Measurement& measurement = mean_.measurements.emplace_back();
  measurement.weight = profile.runs_of(run);
  for (const Metric metric : all_metrics) {
    measurement.total[metric] = run.total(metric);
    mean_.unusable_figures[metric] += profile.unusable_figures[metric];
    if (run.has_metric[metric] && !std::exchange(input_has_metric_[metric], true)) {
      ++inputs_with_metric_[metric];
    }
  }
  average_.add(profile, measurement.weight);
  has_unknown_runs_ |= profile.runs == 0 || profile.runs > UINT64_MAX - mean_.runs;
  mean_.runs = saturating_add(mean_.runs, profile.runs);
  if (const auto& whole = profile.whole_run) {
    mean_.whole_run = mean_.whole_run ? joined(*mean_.whole_run, *whole) : *whole;
  }
  some_lack_whole_run_ |= !profile.whole_run;
  fewest_rows_ = std::min(fewest_rows_, run.rows.size());
  if (measurement.total[Metric::time] == 0) input_without_time_ = input_;
  if (profile.may_be_cut()) {
    shortest_maybe_cut_ = std::min(shortest_maybe_cut_, {run.rows.size(), input_});
  }
}

void Mean::add_facts(const Profile& profile) {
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
      for (auto* name : {&call.name, &call.type, &call.device}) *name = average_.keep(*name);
      all.push_back(call);
    }
  }
  if (mean_.model_name.empty()) mean_.model_name = average_.keep(profile.model_name);
  if (mean_.model_file.empty()) mean_.model_file = average_.keep(profile.model_file);
  mean_.dump_number = profile.dump_number;
}

Doubts Mean::doubts_about_inputs() const {
  Doubts doubts;
  if (some_lack_whole_run_ && mean_.whole_run && mean_.timed_by == TimedBy::device) {
    doubts.emplace_back("only some have the whole run's time, so it is left out");
  }
  if (!input_without_time_.empty() && mean_.run().has_metric[Metric::time] &&
      mean_.run().total(Metric::time) != 0) {
    doubts.push_back("a total in " + std::string(input_without_time_) +
                     " is zero, as if no clock ran, and lowers the mean");
  }
  if (shortest_maybe_cut_.first < mean_.run().rows.size()) {
    doubts.push_back(std::string(shortest_maybe_cut_.second) +
                     " has one run, and only a part of the ops, as if it were cut off");
  }
  return doubts;
}

Profile Mean::finish(std::string_view file, std::string_view noun, Diagnostics& diagnostics) && {
  mean_.sections = std::move(average_).finish();
  diagnostics.note(file,
                   "showing the mean of " + counted(mean_.measurements.size(), noun) +
                       (has_unknown_runs_ ? "" : ", weighted by their runs"));
  // A figure that only some inputs have would count as zero in the others.
  for (const Metric metric : all_metrics) {
    mean_.run().has_metric[metric] &= inputs_with_metric_[metric] == input_count_;
  }
  mean_.doubts = doubts_about_inputs();
  for (const std::string& doubt : mean_.doubts) diagnostics.warning(file, doubt);
  if (has_unknown_runs_ && std::exchange(mean_.runs, 0) != 0) {
    diagnostics
        .warning(file, "only some say how many runs they had, so each of the others counts as one");
  }
  if (const std::size_t rows = mean_.run().rows.size(); input_count_ > 1 && rows != fewest_rows_) {
    diagnostics.warning(file,
                        "the ops differ: one lacks " + std::to_string(rows - fewest_rows_) +
                            " of the " + counted(rows, "op") + ", which count as 0 there");
  }
  // A dump should have had its whole runs, but benchmark_model's files never do.
  if (some_lack_whole_run_ && mean_.timed_by == TimedBy::device) mean_.whole_run.reset();
  if (mean_.whole_run) mean_.whole_run->is_of_some_inputs = some_lack_whole_run_;
  mean_.measurement_noun = noun;
  return std::move(mean_);
}

}  // namespace profwire::tool
