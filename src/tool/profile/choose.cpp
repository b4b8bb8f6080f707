#include "tool/profile/choose.hpp"

#include <algorithm>
#include <string>

#include "tool/profile/units.hpp"
#include "tool/profile/warnings.hpp"

namespace profwire::tool {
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
  const auto all_offer = [&profiles](Grouping grouping) {
    return std::all_of(profiles.begin(), profiles.end(), [grouping](const NamedProfile& named) {
      return offers_grouping(*named.profile, grouping);
    });
  };
  const auto only_types = std::find_if(profiles.begin(), profiles.end(), has_only_types);
  const bool only_some_lack_ops = only_types != profiles.end() &&
                                  !std::all_of(profiles.begin(), profiles.end(), has_only_types);
  const bool defaults_to_ops =
      all_offer(Grouping::op) && !(only_some_lack_ops && all_offer(Grouping::type));
  const Grouping by = asked.value_or(defaults_to_ops ? Grouping::op : Grouping::type);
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

}  // namespace profwire::tool
