// Which figures of its profiles a command shows.
#include <algorithm>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/report/print/numbers.hpp"
#include "tool/report/print/titles.hpp"
#include "tool/report/print/units.hpp"
#include "tool/report/read/read.hpp"

namespace profwire::tool::report {
namespace {

bool offers_metric(const Profile& profile, Metric metric) {
  return profile.run().rows.empty() || profile.run().has_metric[metric];
}

bool offers_grouping(const Profile& profile, Grouping by) {
  const Section& run = profile.run();
  return run.rows.empty() || by == Grouping::scope ||
         (by == Grouping::op ? run.has_ops : run.has_types);
}

bool has_only_types(const NamedProfile& named) { return named.profile->run().has_only_types(); }

std::string missing_metric_text(const Profile& profile, Metric missing) {
  std::string text = "--metric " + std::string(metric_name(missing)) + " is missing from this ";
  text += "profile (" + std::string(profile.source) + "), which has ";
  std::string present;
  for (const Metric metric : all_metrics) {
    if (!profile.run().has_metric[metric]) continue;
    present.append(present.empty() ? "" : ", ").append(metric_name(metric));
  }
  text += present.empty() ? "no figures at all" : present;
  for (const Section& section : profile.sections) {
    if (!section.has_metric[missing]) continue;
    return text + "; only a breakdown has " + std::string(metric_name(missing)) +
           ", as top --format json shows";
  }
  return text;
}

void warn_of_unusable(const NamedProfile& named, Metric metric, Diagnostics& diagnostics) {
  const std::string text = unusable_figures_text(*named.profile, metric);
  if (!text.empty()) diagnostics.warning(named.file, text);
}

}  // namespace

std::string unusable_figures_text(const Profile& profile, Metric metric) {
  const std::size_t count = profile.unusable_figures[metric];
  if (count == 0) return {};
  return counted(count, std::string(metric_name(metric)) + " figure") +
         " counted as 0: missing, negative, out of range or not a number";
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
  const bool only_some_lack_ops = only_types != profiles.end() &&
                                  !std::all_of(profiles.begin(), profiles.end(), has_only_types);
  const bool all_have_types = std::all_of(profiles.begin(), profiles.end(), [](const auto& named) {
    return offers_grouping(*named.profile, Grouping::type);
  });
  const Grouping by = asked.value_or(
      all_have_ops && !(only_some_lack_ops && all_have_types) ? Grouping::op : Grouping::type);
  for (const NamedProfile& named : profiles) {
    if (offers_grouping(*named.profile, by)) continue;
    const std::string where = " missing from this profile (" + std::string(named.profile->source);
    diagnostics.error(named.file,
                      by == Grouping::op
                          ? "single ops are" + where + "), so it can only be shown --by type"
                          : "op types are" + where + "), so it can only be shown --by op");
    return std::nullopt;
  }
  if (by == Grouping::scope &&
      profiles.front().profile->hierarchy != profiles.back().profile->hierarchy) {
    diagnostics.warning({},
                        "the profiles' scopes are of different kinds (types, name scopes or Python "
                        "lines), so they do not match");
  } else if (only_some_lack_ops && by == Grouping::op) {
    diagnostics.warning(only_types->file,
                        "its rows are types, which match no single op of the other profile");
  } else if (only_some_lack_ops && !asked) {
    diagnostics.note(
        only_types->file,
        "it has a row for each type and none for single ops, so the comparison is by type");
  }
  return by;
}

void warn_of_no_match(const NamedProfile& named, std::string_view filter,
                      Diagnostics& diagnostics) {
  const bool has_a_star = filter.find('*') != std::string_view::npos;
  diagnostics.warning(named.file,
                      "no op matches " + detail::quoted_excerpt(filter) +
                          (named.profile->run().has_types
                               ? "; a whole name or type"
                               : "; the profile has no types, so a whole name") +
                          " must match, in the same letter case" +
                          (has_a_star ? "" : ", and * stands for any text"));
}

std::string reason_not_to_judge(const Profile& profile) {
  if (const Doubt* const doubt = profile.doubts.find(Doubt::Kind::broken)) return doubt->text;
  return profile.run().rows.empty() ? std::string(no_runs_text) : "";
}

void note_breakdowns_left_out(const NamedProfile& named, std::string_view elsewhere,
                              Diagnostics& diagnostics) {
  std::size_t count = 0;
  for (const Section& section : named.profile->sections) {
    if (section.role != Role::run && role_spec(section.role).accounting == Accounting::in_the_total)
      ++count;
  }
  if (count == 0) return;
  diagnostics.note(named.file,
                   "left out " + counted(count, "breakdown") +
                       ", which would be counted twice; see " + std::string(elsewhere));
}

}  // namespace profwire::tool::report
