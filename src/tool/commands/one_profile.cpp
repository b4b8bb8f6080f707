#include "tool/commands/one_profile.hpp"

#include <algorithm>
#include <utility>

#include "tool/common/numbers.hpp"
#include "tool/profile/mean.hpp"
#include "tool/profile/time_units.hpp"
#include "tool/read/profiles.hpp"

namespace profwire::tool {
namespace {

void note_signatures(std::string_view file, const Profile& profile, Diagnostics& diagnostics) {
  const auto is_signature = [](const Section& section) { return section.role == Role::signature; };
  const auto& sections = profile.sections;
  const auto first = std::find_if(sections.begin(), sections.end(), is_signature);
  if (first == sections.end()) return;
  const auto more =
      static_cast<std::size_t>(std::count_if(first + 1, sections.end(), is_signature));
  diagnostics.note(file,
                   "the subgraph " + std::string(first->name) +
                       " is not in the total, as no op of " + std::string(profile.run().name) +
                       " could have called it" +
                       (more != 0 ? ", and so it is with " + std::to_string(more) + " more" : ""));
}

std::string advice_text(const Profile& profile) {
  return std::string(profile.message_type) +
         " is not a profile of ops; top prints its reports, when it is given no other file";
}

std::size_t profile_count_of(const Input& input) {
  if (input.form == Form::log) return input.logged.size();
  return input.is<tfprof::AdviceProto>() ? 1 : input.messages.size();
}

std::string_view noun_for(const Input* first, const Input* end) {
  if (std::all_of(first, end, [](const Input& input) { return profile_count_of(input) == 1; })) {
    return "file";
  }
  const auto is_a_log = [](const Input& input) { return input.form == Form::log; };
  return std::all_of(first, end, is_a_log) ? "dump" : "message";
}

class ProfileCollector {
 public:
  ProfileCollector(const CommandContext& context, bool takes_mean)
      : options_(context.options), diagnostics_(context.diagnostics), takes_mean_(takes_mean) {}

  bool add(Input& input, bool is_only_file) {
    const bool needs_timeline =
        options_.command == Command::export_profile && options_.exporting.to == ExportFormat::trace;
    std::size_t without_runs = 0;
    bool has_failed = false;
    const auto take = [&](const std::string& name, Profile& profile) {
      if (profile.run().rows.empty()) ++without_runs;
      const std::string error = add(name, profile);
      if (!error.empty()) diagnostics_.error(name, error);
      has_failed = !error.empty();
      return !has_failed;
    };
    const std::string error = read_profiles(input,
                                            {options_.report.by == Grouping::op, needs_timeline},
                                            diagnostics_,
                                            take);
    if (!error.empty()) diagnostics_.error(input.name, error);
    if (has_failed || !error.empty()) return false;
    if (takes_mean_ && without_runs != 0 &&
        (without_runs != profile_count_of(input) || !is_only_file)) {
      input.doubts.push_back("leaving out " + counted(without_runs, "message") + " with no runs");
      diagnostics_.warning(input.name, input.doubts.back());
    }
    for (const std::string& doubt : input.doubts) {
      doubts_.push_back(is_only_file ? doubt : input.name + ": " + doubt);
    }
    return true;
  }

  Profile finish(std::string_view file, std::string_view noun) && {
    if (has_a_mean_) last_ = std::move(mean_).finish(file, noun, diagnostics_);
    last_.doubts.insert(last_.doubts.begin(), doubts_.begin(), doubts_.end());
    return std::move(last_);
  }

 private:
  std::string add(const std::string& name, Profile& profile) {
    if (std::string reason = prepare_for_report(options_, profile); !reason.empty()) return reason;
    if (takes_mean_ && profile.advice) return advice_text(profile);
    if (takes_mean_ && profile.whole_model) {
      return std::string(profile.source) +
             " has percentiles, which cannot be averaged; give each a file of its own, and give it "
             "to top alone";
    }
    if (takes_mean_ && !profile.run().rows.empty()) {
      has_a_mean_ = true;
      return mean_.add(name, profile);
    }
    last_ = std::move(profile);
    return {};
  }

  const Options& options_;
  Diagnostics& diagnostics_;
  bool takes_mean_;
  bool has_a_mean_ = false;
  Mean mean_;
  Profile last_;  // the only profile, or one with no runs
  Doubts doubts_;
};

}  // namespace

std::string lacks_ops_text(const Profile& profile, std::string_view wanted_for) {
  return std::string(profile.source) + " times only whole runs, and " + std::string(wanted_for) +
         " needs ops; " + std::string(how_to_profile_ops);
}

std::string prepare_for_report(const Options& options, Profile& profile) {
  const ReportOptions& asked = options.report;
  if (profile.advice) return options.command == Command::top ? "" : advice_text(profile);
  if (asked.in_ticks && !profile.in_ticks) {
    return profile.timed_by == TimedBy::device
               ? "--ticks needs the device's ticks, and this log has only microseconds"
               : "--ticks needs a device's log, and this profile has only times";
  }
  if (profile.whole_model && (asked.by || asked.filter)) {
    return lacks_ops_text(profile, asked.by ? "--by" : "--filter");
  }
  if (!asked.in_ticks) convert_to_microseconds(profile);
  return {};
}

std::optional<Profile> one_profile_of(Input* first, Input* end, const CommandContext& context) {
  const bool is_one_file = first + 1 == end;
  ProfileCollector collector(context, !is_one_file || profile_count_of(*first) != 1);
  const std::string_view noun = noun_for(first, end);
  for (Input* input = first; input != end; ++input) {
    if (!collector.add(*input, is_one_file)) return std::nullopt;
  }
  const std::string_view file = is_one_file ? std::string_view(first->name) : "";
  Profile profile = std::move(collector).finish(file, noun);
  note_signatures(file, profile, context.diagnostics);
  return profile;
}

}  // namespace profwire::tool
