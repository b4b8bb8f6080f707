#include "tool/report/read/mean.hpp"

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/report/model/average.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/read/console_facts.hpp"

namespace profwire::tool::report {
namespace {

// What two inputs must share to have a mean.
struct Traits {
  std::string_view file;
  std::string_view producer;
  std::string_view source;
  std::string_view message_type;
  Hierarchy hierarchy;
  std::optional<bool> is_from_device;  // only a log tells
  bool in_ticks;
  bool has_times;
  bool has_only_types;

  static Traits of(const Input& input, const Profile& profile) {
    return {input.name,
            profile.producer,
            profile.source,
            profile.message_type,
            profile.hierarchy,
            profile.log ? std::optional(profile.log->is_from_device) : std::nullopt,
            profile.in_ticks,
            profile.run().carries[Metric::time],
            profile.run().has_only_types()};
  }

  // Empty if there is none.
  std::string difference_from(const Traits& other) const {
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
  if (profile.whole_run) return profile.whole_run->most;
  if (profile.benchmark_runs) return profile.benchmark_runs->most_us;
  return profile.run().slowest_run.value_or(SlowestRun{0}).time;
}

// Every message is read into the one profile, so that all share its texts and places.
class MeanReader {
 public:
  MeanReader(const ReportOptions& options, Profile& profile, Diagnostics& diagnostics)
      : options_(options), profile_(profile), diagnostics_(diagnostics) {}

  // `is_alone` says that a message about it needs no name in front.
  bool add(const Input& input, bool is_alone) {
    const std::size_t count_before = samples_.size();
    PerMetric<bool> carries;
    for (std::size_t i = 0; i != input.messages.size(); ++i) {
      read_one(input, i, options_, profile_);
      if (profile_.run().rows.empty()) continue;
      if (samples_.size() == count_before && !admit(input)) return false;
      for (const Metric metric : all_metrics) carries[metric] |= profile_.run().carries[metric];
      add_sample(input.name);
    }
    const std::size_t count = samples_.size() - count_before;
    for (const Metric metric : all_metrics) is_lacking_[metric] |= count != 0 && !carries[metric];
    if (count != input.messages.size() && (count != 0 || !is_alone)) {
      profile_.doubts.broken("leaving out " + counted(input.messages.size() - count, "message") +
                             " with no runs");
    }
    for (const Doubt& doubt : profile_.doubts) diagnostics_.warning(input.name, doubt.text);
    profile_.doubts.add(input.doubts);
    for (const Doubt& doubt : std::exchange(profile_.doubts, {})) {
      doubts_.add(doubt.kind, is_alone ? doubt.text : input.name + ": " + doubt.text);
    }
    return true;
  }

  void finish(std::string_view file, std::string_view noun) && {
    profile_.sections = std::move(average_).finish();
    profile_.runs = runs_are_known_ ? runs_ : 0;
    profile_.doubts = std::move(doubts_);
    if (samples_.empty()) return;
    diagnostics_.note(file,
                      "showing the mean of " + counted(samples_.size(), noun) +
                          (runs_are_known_ ? ", weighted by their runs" : ""));
    // A figure that only some inputs have would count as zero in the others.
    for (const Metric metric : all_metrics) profile_.run().carries[metric] &= !is_lacking_[metric];
    Doubts doubts;
    console_facts_.write_to(profile_, doubts);
    doubt_mixture(doubts);
    for (const Doubt& doubt : doubts) diagnostics_.warning(file, doubt.text);
    profile_.doubts.add(doubts);
    if (has_several_sources_) profile_.source = profile_.producer;
    profile_.title = other_title_.empty() ? title_ : "";
    profile_.sample_noun = noun;
    if (input_count_ > 1) profile_.slowest_sample = slowest_.second;
    if (samples_.size() == 1) samples_.clear();
    profile_.samples = std::move(samples_);
  }

 private:
  bool admit(const Input& input) {
    const Traits traits = Traits::of(input, profile_);
    if (++input_count_ == 1) first_ = traits;
    if (const std::string difference = traits.difference_from(first_); !difference.empty()) {
      diagnostics_.error(input.name,
                         "it has no mean with " + std::string(first_.file) + ": " + difference);
      return false;
    }
    has_several_sources_ |= traits.source != first_.source;
    if (!first_.is_from_device && traits.is_from_device) first_ = traits;
    return true;
  }

  void add_sample(std::string_view name) {
    const std::uint64_t runs = profile_.runs;
    Sample& sample = samples_.emplace_back();
    sample.weight = static_cast<double>(std::max<std::uint64_t>(runs, 1));
    for (const Metric metric : all_metrics) sample.total[metric] = profile_.run().total(metric);
    average_.add(profile_.sections, sample.weight);
    console_facts_.add(profile_);
    runs_are_known_ &= runs != 0 && runs <= UINT64_MAX - runs_;
    runs_ += std::min(runs, UINT64_MAX - runs_);
    has_unknown_runs_ |= runs == 0;
    fewest_rows_ = std::min(fewest_rows_, profile_.run().rows.size());
    if (profile_.run().total(Metric::time) == 0) without_time_ = name;
    const bool may_be_cut =
        profile_.log && (profile_.log->may_lack_its_start || profile_.log->may_lack_its_end);
    if (may_be_cut) shortest_ = std::min(shortest_, {profile_.run().rows.size(), name});
    slowest_ = std::max(slowest_, {slowest_run_in(profile_), name});
    if (title_.empty()) title_ = profile_.title;
    if (!profile_.title.empty() && profile_.title != title_) other_title_ = profile_.title;
  }

  void doubt_mixture(Doubts& doubts) const {
    if (has_unknown_runs_ && runs_ != 0) {
      doubts.guessed("only some say how many runs they had, so each of the others counts as one");
    }
    if (!other_title_.empty()) {
      doubts.guessed("the models' names differ: " + detail::quoted_excerpt(title_) + " and " +
                     detail::quoted_excerpt(other_title_));
    }
    if (without_time_ && profile_.run().carries[Metric::time] &&
        profile_.run().total(Metric::time) != 0) {
      doubts.broken("a total in " + std::string(*without_time_) +
                    " is zero, as if no clock ran, and lowers the mean");
    }
    const std::size_t rows = profile_.run().rows.size();
    if (shortest_.first < rows) {
      doubts.broken(std::string(shortest_.second) +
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
  ConsoleFacts console_facts_;
  std::vector<Sample> samples_;
  Doubts doubts_;
  Traits first_ = {};
  std::size_t input_count_ = 0;
  bool has_several_sources_ = false;
  PerMetric<bool> is_lacking_;
  std::uint64_t runs_ = 0;
  bool runs_are_known_ = true;
  bool has_unknown_runs_ = false;
  std::size_t fewest_rows_ = SIZE_MAX;
  // Each with the name of its input.
  std::optional<std::string_view> without_time_;
  std::pair<std::size_t, std::string_view> shortest_{SIZE_MAX, {}};  // in rows, if it may be cut
  std::pair<double, std::string_view> slowest_{0, {}};
  std::string_view title_;
  std::string_view other_title_;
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
