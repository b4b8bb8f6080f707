#include "tool/report/read/read.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <utility>

#include "tool/report/model/average.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/units.hpp"
#include "tool/report/read/producers.hpp"

namespace profwire::tool::report {
namespace {

template <class... Messages>
bool read_one_of(const Input& input, std::size_t index, const ReadHints& hints, Profile& profile) {
  return (... || (input.is<Messages>() &&
                  (read_message(input.message<Messages>(index), hints, profile), true)));
}

// False when the input's type is no profile.
bool read_at(const Input& input, std::size_t index, const ReadHints& hints, Profile& profile) {
  profile.sections = {Section()};
  profile.runs = 0;
  const bool is_profile = read_one_of<tflite_profiling::BenchmarkProfilingData,
                                      tflite_profiling::ModelProfilingData,
                                      prof_dag::ProfDAGProtos,
                                      tfprof::GraphNodeProto,
                                      tfprof::MultiGraphNodeProto,
                                      tfprof::ProfileProto,
                                      tfprof::OpLogProto,
                                      tfprof_legacy::OpLog>(input, index, hints, profile);
  settle(profile);
  return is_profile;
}

// Returns the number of messages that have a run.
std::size_t read_average(const Input& input, const ReadHints& hints, Profile& profile) {
  Average average;
  std::size_t count = 0;
  std::uint64_t runs = 0;
  bool runs_are_known = true;
  for (std::size_t i = 0; i != input.messages.size(); ++i) {
    read_at(input, i, hints, profile);
    if (profile.run().rows.empty()) continue;
    average.add(profile.sections, static_cast<double>(std::max<std::uint64_t>(profile.runs, 1)));
    ++count;
    runs_are_known &=
        profile.runs != 0 && profile.runs <= std::numeric_limits<std::uint64_t>::max() - runs;
    if (runs_are_known) runs += profile.runs;
  }
  profile.sections = std::move(average).finish();
  profile.runs = runs_are_known ? runs : 0;
  return count;
}

bool offers_metric(const Profile& profile, Metric metric) {
  return profile.run().rows.empty() || profile.run().carries[metric];
}

bool offers_grouping(const Profile& profile, Grouping by) {
  const Section& run = profile.run();
  return run.rows.empty() || (by == Grouping::op ? run.has_ops : run.has_types);
}

std::string missing_metric_text(const Profile& profile, Metric missing) {
  std::string text = "--metric " + std::string(metric_name(missing)) + " is missing from this ";
  text += "profile (" + std::string(profile.source) + "), which has ";
  std::string present;
  for (const Metric metric : all_metrics) {
    if (!profile.run().carries[metric]) continue;
    present.append(present.empty() ? "" : ", ").append(metric_name(metric));
  }
  text += present.empty() ? "no figures at all" : present;
  for (const Section& section : profile.sections) {
    if (!section.carries[missing]) continue;
    return text + "; only a breakdown has " + std::string(metric_name(missing)) +
           ", as top --format json shows";
  }
  return text;
}

void warn_of_unusable(const NamedProfile& named, Metric metric, Diagnostics& diagnostics) {
  const std::size_t count = named.profile->unusable_figures[metric];
  if (count == 0) return;
  diagnostics.warning(named.file,
                      counted(count, std::string(metric_name(metric)) + " figure") +
                          " counted as 0: negative, out of range or not a number");
}

}  // namespace

std::optional<Profile> read_profile(const Input& input, const ReportOptions& options,
                                    Diagnostics& diagnostics) {
  const ReadHints hints{input.log, options.by == Grouping::op};
  Profile profile;
  if (!read_at(input, 0, hints, profile)) {
    const char* const advice = input.is<tfprof::AdviceProto>()
                                   ? "top prints its reports"
                                   : "convert --to text shows what it holds";
    diagnostics.error(input.name,
                      std::string(input.type->name()) + " is not a profile of ops; " + advice);
    return std::nullopt;
  }
  if (input.messages.size() > 1) {
    const std::size_t count = read_average(input, hints, profile);
    std::string text = "showing the mean of " + counted(count, "message");
    if (profile.runs != 0) text += ", weighted by their runs";
    if (count != input.messages.size()) {
      text +=
          ", and leaving out " + std::to_string(input.messages.size() - count) + " with no runs";
    }
    if (count != 0) diagnostics.note(input.name, text);
  }
  profile.message_type = input.type->name();
  profile.in_ticks = input.values_are_ticks();
  if (input.log) profile.dropped_events = input.log->dropped_events;
  return profile;
}

std::optional<Metric> choose_metric(const std::vector<NamedProfile>& profiles,
                                    std::optional<Metric> asked, Diagnostics& diagnostics) {
  const auto lacking = [&](Metric metric) {
    return std::find_if(profiles.begin(), profiles.end(), [&](const NamedProfile& named) {
      return !offers_metric(*named.profile, metric);
    });
  };
  Metric chosen = asked.value_or(Metric::time);
  for (const Metric metric : {Metric::time, Metric::flops, Metric::params, Metric::memory}) {
    if (asked || lacking(metric) != profiles.end()) continue;
    if (metric != Metric::time) {
      diagnostics.note(lacking(Metric::time)->file,
                       "time is missing from this profile; showing " +
                           std::string(metric_name(metric)));
    }
    chosen = metric;
    break;
  }
  for (const NamedProfile& named : profiles) warn_of_unusable(named, chosen, diagnostics);
  const auto without = lacking(chosen);
  if (without == profiles.end()) return chosen;
  diagnostics.error(without->file, missing_metric_text(*without->profile, chosen));
  return std::nullopt;
}

std::optional<Grouping> choose_grouping(const std::vector<NamedProfile>& profiles,
                                        std::optional<Grouping> asked, Diagnostics& diagnostics) {
  const bool all_have_ops = std::all_of(profiles.begin(), profiles.end(), [](const auto& named) {
    return offers_grouping(*named.profile, Grouping::op);
  });
  const Grouping by = asked.value_or(all_have_ops ? Grouping::op : Grouping::type);
  for (const NamedProfile& named : profiles) {
    if (offers_grouping(*named.profile, by)) continue;
    const std::string where = " missing from this profile (" + std::string(named.profile->source);
    diagnostics.error(named.file,
                      by == Grouping::op
                          ? "single ops are" + where + "), so it can only be shown --by type"
                          : "op types are" + where + "), so it can only be shown --by op");
    return std::nullopt;
  }
  return by;
}

void note_breakdowns_left_out(const NamedProfile& named, std::string_view elsewhere,
                              Diagnostics& diagnostics) {
  std::size_t count = 0;
  for (const Section& section : named.profile->sections) {
    if (section.role != Role::run && !section.is_initialization()) ++count;
  }
  if (count == 0) return;
  diagnostics.note(named.file,
                   "left out " + counted(count, "breakdown") +
                       ", which would be counted twice; see " + std::string(elsewhere));
}

}  // namespace profwire::tool::report
