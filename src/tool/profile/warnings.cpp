#include "tool/profile/warnings.hpp"

#include "formats/common/phrases.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/titles.hpp"
#include "tool/profile/units.hpp"

namespace profwire::tool {

std::string unusable_figures_text(const Profile& profile, Metric metric) {
  const std::size_t count = profile.unusable_figures[metric];
  if (count == 0) return {};
  return counted(count, std::string(metric_name(metric)) + " figure") +
         " counted as 0: missing, negative, out of range or not a number";
}

void warn_of_no_match(const NamedProfile& named, std::string_view filter,
                      Diagnostics& diagnostics) {
  const Profile& profile = *named.profile;
  std::string what = profile.has_layers ? "a whole name, type or layer" : "a whole name or type";
  if (!profile.run().has_types) what = "the profile has no types, so a whole name";
  diagnostics.warning(named.file,
                      "no op matches " + detail::quoted_excerpt(filter) + "; " + what +
                          " must match, in the same letter case, and * stands for any text");
}

std::string reason_not_to_judge(const Profile& profile) {
  if (!profile.doubts.empty()) return profile.doubts.back();
  return profile.run().rows.empty() ? std::string(no_runs_text) : "";
}

void note_breakdowns_left_out(const NamedProfile& named, std::string_view elsewhere,
                              Diagnostics& diagnostics) {
  std::size_t count = 0;
  for (const Section& section : named.profile->sections) {
    if (section.role != Role::run && section.accounting() == Accounting::in_the_total) ++count;
  }
  for (const StagedRow& staged : rows_with_stages(*named.profile)) {
    if (staged.stage != nullptr) --count;
  }
  if (count == 0) return;
  diagnostics.note(named.file,
                   "left out " + counted(count, "breakdown") +
                       ", which would be counted twice; see " + std::string(elsewhere));
}

}  // namespace profwire::tool
