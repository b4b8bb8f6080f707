#include "tool/commands/commands.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/mean.hpp"
#include "tool/profile/same_model.hpp"
#include "tool/profile/selection.hpp"
#include "tool/profile/units.hpp"
#include "tool/read/load.hpp"

namespace profwire::tool {
namespace {

std::string advice_text(const Profile& profile) {
  return std::string(profile.message_type) +
         " is not a profile of ops; top prints its reports, when it is given no other file";
}

std::size_t profile_count_of(const Input& input) {
  if (input.logged.empty()) return input.is<tfprof::AdviceProto>() ? 1 : input.messages.size();
  return count_where(input.logged, [](const Input::Logged& one) { return one.is_shown; });
}

std::string_view noun_for(const Input* first, const Input* end) {
  const auto has_one = [](const Input& one) { return profile_count_of(one) == 1; };
  const auto has_dumps = [](const Input& one) {
    return !one.logged.empty() || !one.places.empty();
  };
  if (std::all_of(first, end, has_one)) return "file";
  return std::all_of(first, end, has_dumps) ? "dump" : "message";
}

// The profiles of one model.
struct ModelProfiles {
  std::string first_name;
  Profile first;
  std::unique_ptr<Mean> mean;  // from the second on
  std::size_t last_position = 0;
};

class ProfileCollector {
 public:
  ProfileCollector(const CommandContext& context, TopGates* gates, const Input* only_file)
      : options_(context.options),
        diagnostics_(context.diagnostics),
        gates_(gates != nullptr && gates->are_set() ? gates : nullptr),
        is_one_file_(only_file != nullptr),
        has_several_(only_file == nullptr || profile_count_of(*only_file) != 1) {}

  bool add_input(Input& input) {
    const std::size_t refusals = gates_ != nullptr ? gates_->refusal_count() : 0;
    if (gates_ != nullptr) {
      for (const std::string& loss : input.losses) gates_->refuse(input.name, loss);
      const bool names_model = has_several_ || input.logged.size() > 1;
      for (const Input::Logged& one : input.logged) judge(one.name, one.profile, names_model);
    }
    // What is wrong with a file of messages as a whole is wrong with each of them.
    const bool judges_messages = gates_ != nullptr && input.logged.empty() && input.doubts.empty();
    const bool needs_timeline =
        options_.command == Command::export_profile && options_.export_to == ExportFormat::trace;
    std::size_t count = 0;
    std::size_t without_runs = 0;
    std::string refusal;
    const auto take = [&](const std::string& name, Profile& profile) {
      std::string number = input.messages.size() > 1 ? ", message " + std::to_string(++count) : "";
      if (input.logged.empty() && input.places.size() > 1) number = ", " + input.dump_name(count);
      if (judges_messages && !profile.advice) judge(name + number, profile, has_several_);
      if (profile.run().rows.empty()) ++without_runs;
      refusal = add_profile(name, profile);
      if (!refusal.empty()) diagnostics_.error(name, refusal);
      return refusal.empty();
    };
    const ReadHints hints{options_.report.by == Grouping::op, needs_timeline};
    const std::string error = read_profiles(input, hints, diagnostics_, take);
    if (!error.empty()) diagnostics_.error(input.name, error);
    if (!refusal.empty() || !error.empty()) return false;
    if (has_several_ && without_runs != 0 &&
        (without_runs != profile_count_of(input) || !is_one_file_)) {
      input.doubts.push_back("leaving out " + counted(without_runs, "message") + " with no runs");
      diagnostics_.warning(input.name, input.doubts.back());
    }
    if (input.doubts.empty()) return true;
    if (gates_ != nullptr && gates_->refusal_count() == refusals) {
      gates_->refuse(input.name, input.doubts.back());
    }
    doubt_ = is_one_file_ ? input.doubts.back() : input.name + ": " + input.doubts.back();
    return true;
  }

  std::vector<Profile> finish(std::string_view file, std::string_view noun) && {
    const auto by_last = [](auto& a, auto& b) { return a.last_position < b.last_position; };
    std::sort(models_.begin(), models_.end(), by_last);
    std::vector<Profile> profiles;
    if (models_.empty()) profiles.push_back(std::move(without_rows_));
    for (ModelProfiles& model : models_) {
      if (model.mean == nullptr) {
        profiles.push_back(std::move(model.first));
        continue;
      }
      const std::string name = models_.size() > 1 ? model_title(model.first) : std::string(file);
      const Profile& mean =
          profiles.emplace_back(std::move(*model.mean).finish(name, noun, diagnostics_));
      if (gates_ != nullptr && !mean.doubts.empty()) gates_->refuse(name, mean.doubts.back());
    }
    for (Profile& profile : profiles) {
      if (!doubt_.empty()) profile.doubts.insert(profile.doubts.begin(), doubt_);
    }
    return profiles;
  }

 private:
  void judge(const std::string& name, const Profile& profile, bool names_model) {
    const std::string_view model = names_model ? profile.name_of_model() : "";
    gates_->judge(model.empty() ? name : name + " (" + detail::quoted_excerpt(model) + ")",
                  profile);
  }

  std::string add_profile(const std::string& name, Profile& profile) {
    if (std::string reason = prepare_for_report(options_, profile); !reason.empty()) return reason;
    if (has_several_ && profile.advice) return advice_text(profile);
    if (profile.run().rows.empty()) {
      without_rows_ = std::move(profile);
      return {};
    }
    // A timeline shows every call, and averages nothing.
    std::optional<std::size_t> number = 0;
    if (has_several_ && !profile.timeline) number = index_.number_of(profile);
    if (!number) return std::string(too_many_models_text);
    // The models of one log are shown side by side, however each was measured.
    LikenessCheck& likeness = likeness_[is_one_file_ ? *number : 0];
    if (std::string reason = likeness.add(name, profile); !reason.empty()) return reason;
    // A benchmark's result has percentiles, which cannot be averaged, so each stands by itself.
    const auto [place, is_first] = places_.try_emplace(*number, models_.size());
    const bool is_new = is_first || profile.whole_model;
    if (is_new && models_.size() == most_models) return std::string(too_many_models_text);
    ModelProfiles& model = is_new ? models_.emplace_back() : models_[place->second];
    model.last_position = ++count_;
    if (is_new) {
      model.first_name = name;
      model.first = std::move(profile);
      return {};
    }
    if (model.mean == nullptr) {
      model.mean = std::make_unique<Mean>();
      model.mean->add(model.first_name, model.first);
    }
    return model.mean->add(name, profile);
  }

  const Options& options_;
  Diagnostics& diagnostics_;
  TopGates* gates_;  // null unless one is set
  bool is_one_file_;
  bool has_several_;
  std::size_t count_ = 0;
  std::map<std::size_t, LikenessCheck> likeness_;
  ModelIndex index_;
  std::map<std::size_t, std::size_t> places_;  // in models_, by the model's number
  std::vector<ModelProfiles> models_;
  Profile without_rows_;
  std::string doubt_;  // the last one of any input
};

}  // namespace

std::string lacks_ops_text(const Profile& profile, std::string_view wanted_for) {
  return std::string(profile.source) + " times only whole runs, and " + std::string(wanted_for) +
         " needs ops; " + std::string(how_to_profile_ops);
}

std::string prepare_for_report(const Options& options, Profile& profile) {
  const ReportOptions& asked = options.report;
  if (profile.advice) {
    if (options.command != Command::top) return advice_text(profile);
    const bool needs_figures = asked.metric || asked.by || asked.filter || asked.in_ticks ||
                               asked.budget || asked.deadline || asked.arena_budget;
    return needs_figures ? "advice is text: ops and figures are missing from it" : "";
  }
  if (asked.in_ticks && !profile.in_ticks) {
    return profile.timed_by == TimedBy::device
               ? "--ticks needs the device's ticks, and this log has only microseconds"
               : "--ticks needs a device's log, and this profile has only times";
  }
  if (profile.whole_model && (asked.by || asked.filter)) {
    return lacks_ops_text(profile, asked.by ? "--by" : "--filter");
  }
  if (profile.has_only_whole_runs &&
      (asked.by || asked.filter || options.command == Command::export_profile)) {
    return "the dump times only whole runs, and has no ops; TFLite Micro reports none if it is "
           "built with TF_LITE_STRIP_ERROR_STRINGS";
  }
  if (!asked.in_ticks) convert_to_microseconds(profile);
  return why_filter_falls_short(profile, asked.filter);
}

std::vector<Profile> profiles_of(Input* first, Input* end, const CommandContext& context,
                                 TopGates* gates) {
  const bool is_one_file = first + 1 == end;
  ProfileCollector collector(context, gates, is_one_file ? first : nullptr);
  for (Input* input = first; input != end; ++input) {
    if (!collector.add_input(*input)) return {};
  }
  return std::move(collector).finish(is_one_file ? first->name : "", noun_for(first, end));
}

void leave_out_model(const Profile& other, Profile& shown, Diagnostics& diagnostics) {
  shown.models_left_out.emplace_back(other.name_of_model());
  diagnostics.warning({},
                      "this format holds one model, so " + model_title(other) +
                          " is left out; give its file alone, or its dump with --dump N");
}

}  // namespace profwire::tool
