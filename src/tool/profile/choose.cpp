#include "tool/profile/choose.hpp"

#include <string>

#include "tool/common/lists.hpp"
#include "tool/profile/units.hpp"
#include "tool/profile/wording.hpp"

namespace profwire::tool {
namespace {

// Returns the first profile that has rows, and whose run fails the test; or null.
template <class Test>
const NamedProfile* first_without(const std::vector<NamedProfile>& profiles, Test test) {
  for (const NamedProfile& named : profiles) {
    if (!named.profile->run().rows.empty() && !test(named.profile->run())) return &named;
  }
  return nullptr;
}

std::string missing_metric_text(const Profile& profile, Metric missing) {
  const std::string name(metric_name(missing));
  std::string present;
  for (const Metric metric : all_metrics) {
    if (!profile.run().has_metric[metric]) continue;
    present.append(present.empty() ? "" : ", ").append(metric_name(metric));
  }
  const auto has_it = [missing](const Section& section) { return section.has_metric[missing]; };
  const bool is_elsewhere = has_any(profile.sections, has_it);
  return "--metric " + name + " is missing from this profile (" + std::string(profile.source) +
         "), which has " + (present.empty() ? "no figures at all" : present) +
         (is_elsewhere ? "; only a breakdown has " + name + ", as top --format json shows" : "");
}

}  // namespace

std::optional<Metric> choose_metric(const std::vector<NamedProfile>& profiles,
                                    std::optional<Metric> asked, Diagnostics& diagnostics) {
  const auto lacking = [&](Metric metric) {
    return first_without(profiles, [metric](const Section& run) { return run.has_metric[metric]; });
  };
  Metric chosen = asked.value_or(Metric::time);
  for (const Metric other : {Metric::flops, Metric::params, Metric::memory}) {
    if (asked || lacking(chosen) == nullptr || lacking(other) != nullptr) continue;
    const std::string name(metric_name(other));
    diagnostics.note(lacking(chosen)->file, "time is missing from this profile; showing " + name);
    chosen = other;
  }
  for (const NamedProfile& named : profiles) {
    const std::string text = unusable_figures_text(*named.profile, chosen);
    if (!text.empty()) diagnostics.warning(named.file, text);
  }
  const NamedProfile* const without = lacking(chosen);
  if (without == nullptr) return chosen;
  diagnostics.error(without->file, missing_metric_text(*without->profile, chosen));
  return std::nullopt;
}

std::optional<Grouping> choose_grouping(const std::vector<NamedProfile>& profiles,
                                        std::optional<Grouping> asked, Diagnostics& diagnostics) {
  const auto* const no_ops = first_without(profiles, [](const auto& run) { return run.has_ops; });
  const auto* const no_types = first_without(profiles, [](auto& run) { return run.has_types; });
  const Profile& first = *profiles.front().profile;
  const Profile& last = *profiles.back().profile;
  const bool only_one_has_ops = first.run().has_only_types() != last.run().has_only_types();
  const bool defaults_to_types = no_ops != nullptr || (only_one_has_ops && no_types == nullptr);
  const Grouping by = asked.value_or(defaults_to_types ? Grouping::type : Grouping::op);
  const bool by_op = by == Grouping::op;
  const NamedProfile* const unfit = by_op ? no_ops : no_types;
  if (unfit != nullptr && by != Grouping::scope) {
    diagnostics.error(unfit->file,
                      by_op ? "single ops are missing from it, so it can only be shown --by type"
                            : "op types are missing from it, so it can only be shown --by op");
    return std::nullopt;
  }
  const auto of_types = (first.run().has_only_types() ? profiles.front() : profiles.back()).file;
  if (by == Grouping::scope && first.hierarchy != last.hierarchy) {
    diagnostics.warning({},
                        "the profiles' scopes are of different kinds (types, name scopes or Python "
                        "lines), so they do not match");
  } else if (only_one_has_ops && by_op) {
    diagnostics.warning(of_types, "its rows are types, which match no op of the other profile");
  } else if (only_one_has_ops && !asked) {
    diagnostics.note(of_types, "it has only a row for each type, so the comparison is by type");
  }
  return by;
}

}  // namespace profwire::tool
