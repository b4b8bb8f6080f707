#include "tool/report/read/mean.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "tool/report/model/average.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/read/log_facts_merger.hpp"
#include "tool/report/read/warnings.hpp"

namespace profwire::tool::report {
namespace {

// How an input was measured. Inputs can be averaged only if they agree on this; `file` and `source`
// are for the error.
struct MeasuringMethod {
  std::string_view file;
  std::string_view producer;
  std::string_view source;
  std::string_view message_type;
  Hierarchy hierarchy;
  std::optional<bool> is_from_device;  // known only for a console log
  bool in_ticks;
  bool has_times;
  bool has_only_types;

  static MeasuringMethod of(const Input& input, const Profile& profile) {
    return {input.name,
            profile.producer,
            profile.source,
            profile.message_type,
            profile.hierarchy,
            profile.log ? std::optional(profile.log->is_from_device) : std::nullopt,
            profile.in_ticks,
            profile.run().has_metric[Metric::time],
            profile.run().has_only_types()};
  }

  // Describes the first difference, or returns an empty string if there is none.
  std::string difference_from(const MeasuringMethod& other) const {
    const bool is_other_view = producer == "tfprof" &&
                               (message_type != other.message_type || hierarchy != other.hierarchy);
    const bool is_other_log =
        is_from_device && other.is_from_device && is_from_device != other.is_from_device;
    if (producer != other.producer || is_other_view || is_other_log) {
      return "they have different producers, which do not measure alike: " + std::string(source) +
             " and " + std::string(other.source);
    }
    if (in_ticks != other.in_ticks) {
      return "one has ticks and the other microseconds; give the rate with --tick-hz";
    }
    if (has_times != other.has_times) return "only one has times";
    if (has_only_types != other.has_only_types) return "one has single ops, and one only types";
    return {};
  }
};

double slowest_run_in(const Profile& profile) {
  if (profile.whole_run) return profile.whole_run->max;
  if (profile.benchmark_runs) return profile.benchmark_runs->max_us;
  return profile.run().slowest_run.value_or(SlowestRun{0}).time;
}

// Reads every message into the same Profile, so that all share its texts and call sites, and adds
// each to the mean before reading the next. finish() then stores the mean in that Profile.
class MeanReader {
 public:
  MeanReader(const ReportOptions& options, Profile& profile, Diagnostics& diagnostics)
      : options_(options), profile_(profile), diagnostics_(diagnostics) {}

  // Adds all the messages of one input. Unless `is_only_file`, the doubts that are kept for the
  // gates start with the input's name.
  bool add(const Input& input, bool is_only_file) {
    const std::size_t count_before = measurements_.size();
    PerMetric<bool> has_metric;
    for (std::size_t i = 0; i != input.messages.size(); ++i) {
      read_one_message(input, i, options_, profile_);
      if (profile_.run().rows.empty()) continue;
      if (measurements_.size() == count_before && !check_method(input)) return false;
      for (const Metric metric : all_metrics) {
        has_metric[metric] |= profile_.run().has_metric[metric];
      }
      add_measurement(input.name);
    }
    const std::size_t count = measurements_.size() - count_before;
    for (const Metric metric : all_metrics) {
      some_input_lacks_[metric] |= count != 0 && !has_metric[metric];
    }
    if (count != input.messages.size() && (count != 0 || !is_only_file)) {
      profile_.doubts.broken("leaving out " + counted(input.messages.size() - count, "message") +
                             " with no runs");
    }
    for (const Doubt& doubt : profile_.doubts) diagnostics_.warning(input.name, doubt.text);
    // The input's own doubts were printed when it was loaded, so they are added only after that.
    profile_.doubts.add(input.doubts);
    for (const Doubt& doubt : std::exchange(profile_.doubts, {})) {
      doubts_.add(doubt.kind, is_only_file ? doubt.text : input.name + ": " + doubt.text);
    }
    return true;
  }

  void finish(std::string_view file, std::string_view noun) && {
    profile_.sections = std::move(average_).finish();
    profile_.runs = runs_are_known_ ? runs_ : 0;
    profile_.doubts = std::move(doubts_);
    if (measurements_.empty()) return;
    diagnostics_.note(file,
                      "showing the mean of " + counted(measurements_.size(), noun) +
                          (runs_are_known_ ? ", weighted by their runs" : ""));
    // A figure that only some inputs have would count as zero in the others.
    for (const Metric metric : all_metrics) {
      profile_.run().has_metric[metric] &= !some_input_lacks_[metric];
    }
    Doubts doubts;
    log_facts_.write_to(profile_, doubts);
    add_doubts_about_inputs(doubts);
    for (const Doubt& doubt : doubts) diagnostics_.warning(file, doubt.text);
    profile_.doubts.add(doubts);
    if (has_several_sources_) profile_.source = profile_.producer;
    profile_.model_name = other_model_name_.empty() ? model_name_ : "";
    profile_.measurement_noun = noun;
    if (input_count_ > 1) profile_.slowest_input = slowest_.second;
    if (measurements_.size() == 1) measurements_.clear();
    profile_.measurements = std::move(measurements_);
  }

 private:
  bool check_method(const Input& input) {
    const MeasuringMethod method = MeasuringMethod::of(input, profile_);
    if (++input_count_ == 1) first_method_ = method;
    if (const std::string difference = method.difference_from(first_method_); !difference.empty()) {
      diagnostics_.error(input.name,
                         "it has no mean with " + std::string(first_method_.file) + ": " +
                             difference);
      return false;
    }
    has_several_sources_ |= method.source != first_method_.source;
    // Only a log shows whether it is from a device, so later inputs are compared with the first
    // log.
    if (!first_method_.is_from_device && method.is_from_device) first_method_ = method;
    return true;
  }

  void add_measurement(std::string_view name) {
    const std::uint64_t runs = profile_.runs;
    Measurement& measurement = measurements_.emplace_back();
    measurement.weight = static_cast<double>(std::max<std::uint64_t>(runs, 1));
    for (const Metric metric : all_metrics) {
      measurement.total[metric] = profile_.run().total(metric);
    }
    average_.add(profile_.sections, measurement.weight);
    log_facts_.add(profile_);
    runs_are_known_ &= runs != 0 && runs <= UINT64_MAX - runs_;
    runs_ = saturating_add(runs_, runs);
    has_unknown_runs_ |= runs == 0;
    fewest_rows_ = std::min(fewest_rows_, profile_.run().rows.size());
    if (profile_.run().total(Metric::time) == 0) input_without_time_ = name;
    const bool may_be_cut =
        profile_.log && (profile_.log->may_lack_its_start || profile_.log->may_lack_its_end);
    if (may_be_cut) {
      shortest_maybe_cut_ = std::min(shortest_maybe_cut_, {profile_.run().rows.size(), name});
    }
    slowest_ = std::max(slowest_, {slowest_run_in(profile_), name});
    if (model_name_.empty()) model_name_ = profile_.model_name;
    if (!profile_.model_name.empty() && profile_.model_name != model_name_) {
      other_model_name_ = profile_.model_name;
    }
  }

  void add_doubts_about_inputs(Doubts& doubts) const {
    if (has_unknown_runs_ && runs_ != 0) {
      doubts.guessed("only some say how many runs they had, so each of the others counts as one");
    }
    if (!other_model_name_.empty()) {
      doubts.guessed(model_names_differ_text(model_name_, other_model_name_));
    }
    if (input_without_time_ && profile_.run().has_metric[Metric::time] &&
        profile_.run().total(Metric::time) != 0) {
      doubts.broken("a total in " + std::string(*input_without_time_) +
                    " is zero, as if no clock ran, and lowers the mean");
    }
    const std::size_t rows = profile_.run().rows.size();
    if (shortest_maybe_cut_.first < rows) {
      doubts.broken(std::string(shortest_maybe_cut_.second) +
                    " has one run, and only a part of the ops, as if it were cut off");
    }
    if (input_count_ > 1 && rows != fewest_rows_) {
      doubts.guessed("the models differ: one lacks " + std::to_string(rows - fewest_rows_) +
                     " of the " + counted(rows, "op") + ", which count as 0 there");
    }
  }

  const ReportOptions& options_;
  Profile& profile_;
  Diagnostics& diagnostics_;

  Average average_;
  LogFactsMerger log_facts_;
  std::vector<Measurement> measurements_;
  Doubts doubts_;
  MeasuringMethod first_method_ = {};
  std::size_t input_count_ = 0;
  bool has_several_sources_ = false;
  PerMetric<bool> some_input_lacks_;
  std::uint64_t runs_ = 0;
  bool runs_are_known_ = true;
  bool has_unknown_runs_ = false;
  std::size_t fewest_rows_ = SIZE_MAX;
  // The name of an input whose total time is zero.
  std::optional<std::string_view> input_without_time_;
  // The row count and name of the shortest log among those that may have been cut off.
  std::pair<std::size_t, std::string_view> shortest_maybe_cut_{SIZE_MAX, {}};
  // The time of the slowest run, and the name of its input.
  std::pair<double, std::string_view> slowest_{0, {}};
  std::string_view model_name_;
  std::string_view other_model_name_;  // a name that differs from the first, if any
};

std::string_view noun_for(const Inputs& files) {
  const auto holds_one = [](const Input* file) {
    return file->messages.size() == 1 && file->earlier_dumps.empty();
  };
  if (std::all_of(files.begin(), files.end(), holds_one)) return "file";
  const auto is_a_log = [](const Input* file) { return file->form == Form::log; };
  return std::all_of(files.begin(), files.end(), is_a_log) ? "dump" : "message";
}

}  // namespace

bool read_mean(const Inputs& files, const ReportOptions& options, Profile& profile,
               Diagnostics& diagnostics) {
  MeanReader reader(options, profile, diagnostics);
  for (const Input* file : files) {
    for (const Input& dump : file->earlier_dumps) {
      if (!reader.add(dump, files.size() == 1)) return false;
    }
    if (!reader.add(*file, files.size() == 1)) return false;
  }
  std::move(reader).finish(name_of(files), noun_for(files));
  return true;
}

}  // namespace profwire::tool::report
