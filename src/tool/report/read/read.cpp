#include "tool/report/read/read.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <set>
#include <string>
#include <type_traits>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/report/model/average.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/units.hpp"
#include "tool/report/read/producers.hpp"

namespace profwire::tool::report {
namespace {

// False when the input's type is no profile.
bool read_at(const Input& input, std::size_t index, const ReadHints& hints, Profile& profile) {
  profile.sections = {Section()};
  profile.runs = 0;
  for_each_file_type([&](auto type) {
    using Message = typename decltype(type)::Message;
    if constexpr (!std::is_same_v<Message, tfprof::AdviceProto>) {
      if (!input.is<Message>()) return;
      profile.producer = type.producer;
      read_message(input.message<Message>(index), hints, profile);
    }
  });
  settle(profile);
  return !profile.producer.empty();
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

// A table of TFLite Micro's tags can be shown --by op, though each row is a type.
bool has_only_types(const NamedProfile& named) {
  const std::vector<Row>& rows = named.profile->run().rows;
  const auto is_a_type = [](const Row& row) { return !row.type.empty() && row.name == row.type; };
  return !named.profile->run().has_ops ||
         (!rows.empty() && std::all_of(rows.begin(), rows.end(), is_a_type));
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
  const std::string text = unusable_figures_text(*named.profile, metric);
  if (!text.empty()) diagnostics.warning(named.file, text);
}

void read_several(const Input& input, const ReadHints& hints, Profile& profile,
                  Diagnostics& diagnostics) {
  profile.doubts = {};
  profile.unusable_figures = {};
  const std::size_t count = read_average(input, hints, profile);
  if (count == 0) return;
  diagnostics.note(input.name,
                   "showing the mean of " + counted(count, "message") +
                       (profile.runs != 0 ? ", weighted by their runs" : ""));
  if (count != input.messages.size()) {
    profile.doubts.broken("leaving out " + counted(input.messages.size() - count, "message") +
                          " with no runs");
  }
}

void note_signatures(const Input& input, const Profile& profile, Diagnostics& diagnostics) {
  const auto is_signature = [](const Section& section) { return section.role == Role::signature; };
  const auto& sections = profile.sections;
  const auto first = std::find_if(sections.begin(), sections.end(), is_signature);
  if (first == sections.end()) return;
  const auto more =
      static_cast<std::size_t>(std::count_if(first + 1, sections.end(), is_signature));
  diagnostics.note(input.name,
                   "the subgraph " + std::string(first->name) +
                       " is not in the total, as no op of " + std::string(profile.run().name) +
                       " could have called it" +
                       (more != 0 ? ", and so it is with " + std::to_string(more) + " more" : ""));
}

// Empty if the profile can be shown as asked.
std::string reason_to_refuse(const Input& input, const ReportOptions& options,
                             const Profile& profile) {
  if (input.is<tflite_profiling::ModelRuntimeDetails>() && profile.run().rows.empty()) {
    return "this ModelRuntimeDetails has the model's graph, but no times of its ops; " +
           std::string(how_to_profile_ops);
  }
  if (!profile.is_whole_model) return {};
  if (options.by) return lacks_ops_text("--by");
  if (input.messages.size() == 1) return {};
  return "it holds " + counted(input.messages.size(), "BenchmarkResult") +
         ", whose percentiles cannot be averaged; give each a file of its own";
}

}  // namespace

std::string lacks_ops_text(std::string_view wanted_for) {
  return "a BenchmarkResult times only whole runs, and " + std::string(wanted_for) +
         " needs ops; " + std::string(how_to_profile_ops);
}

void doubt_repeated_names(const Section& section, Profile& profile) {
  if (profile.doubts.find(Doubt::Kind::broken) != nullptr) return;
  std::set<std::string_view> names;
  for (const Row& row : section.rows) {
    if (row.name.empty() || names.insert(row.name).second) continue;
    return profile.doubts.broken(
        detail::quoted_excerpt(row.name) +
        " is listed twice, as if several messages were joined, and both are in the total");
  }
}

std::string unusable_figures_text(const Profile& profile, Metric metric) {
  const std::size_t count = profile.unusable_figures[metric];
  if (count == 0) return {};
  return counted(count, std::string(metric_name(metric)) + " figure") +
         " counted as 0: missing, negative, out of range or not a number";
}

std::optional<Profile> read_profile(const Input& input, const ReportOptions& options,
                                    Diagnostics& diagnostics) {
  const ReadHints hints{options.by == Grouping::op};
  Profile profile;
  profile.log = input.log;
  if (!read_at(input, 0, hints, profile)) {
    const char* const advice = input.is<tfprof::AdviceProto>()
                                   ? "top prints its reports"
                                   : "convert --to text shows what it holds";
    diagnostics.error(input.name,
                      std::string(input.type->name()) + " is not a profile of ops; " + advice);
    return std::nullopt;
  }
  if (input.messages.size() > 1 && !profile.is_whole_model) {
    read_several(input, hints, profile, diagnostics);
  }
  if (const std::string reason = reason_to_refuse(input, options, profile); !reason.empty()) {
    diagnostics.error(input.name, reason);
    return std::nullopt;
  }
  profile.message_type = input.type->name();
  profile.in_ticks = input.values_are_ticks();
  note_signatures(input, profile, diagnostics);
  for (const Doubt& doubt : profile.doubts) diagnostics.warning(input.name, doubt.text);
  profile.doubts.add(input.doubts);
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
  const auto only_types = std::find_if(profiles.begin(), profiles.end(), has_only_types);
  const bool is_uneven = only_types != profiles.end() &&
                         !std::all_of(profiles.begin(), profiles.end(), has_only_types);
  const bool all_have_types = std::all_of(profiles.begin(), profiles.end(), [](const auto& named) {
    return offers_grouping(*named.profile, Grouping::type);
  });
  const Grouping by = asked.value_or(
      all_have_ops && !(is_uneven && all_have_types) ? Grouping::op : Grouping::type);
  for (const NamedProfile& named : profiles) {
    if (offers_grouping(*named.profile, by)) continue;
    const std::string where = " missing from this profile (" + std::string(named.profile->source);
    diagnostics.error(named.file,
                      by == Grouping::op
                          ? "single ops are" + where + "), so it can only be shown --by type"
                          : "op types are" + where + "), so it can only be shown --by op");
    return std::nullopt;
  }
  if (is_uneven && by == Grouping::op) {
    diagnostics.warning(only_types->file,
                        "its rows are types, which match no single op of the other profile");
  } else if (is_uneven && !asked) {
    diagnostics.note(
        only_types->file,
        "it has a row for each type and none for single ops, so the comparison is by type");
  }
  return by;
}

void note_breakdowns_left_out(const NamedProfile& named, std::string_view elsewhere,
                              Diagnostics& diagnostics) {
  std::size_t count = 0;
  for (const Section& section : named.profile->sections) {
    if (section.role != Role::run && facts_of(section.role).counts == Counts::in_the_total) ++count;
  }
  if (count == 0) return;
  diagnostics.note(named.file,
                   "left out " + counted(count, "breakdown") +
                       ", which would be counted twice; see " + std::string(elsewhere));
}

}  // namespace profwire::tool::report
