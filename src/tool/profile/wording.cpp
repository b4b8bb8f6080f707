#include "tool/profile/wording.hpp"

#include "formats/common/phrases.hpp"
#include "tool/common/numbers.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/units.hpp"

namespace profwire::tool {

std::string breakdown_title(const Section& section) {
  std::string title(role_spec(section.role).title);
  if (title.back() != ' ') return title;
  if (!section.name.empty()) return title.append(section.name);
  // Only a delegate's section can lack a name.
  return section.role == Role::delegate ? "Delegate" : title + "a delegate";
}

std::string breakdown_remark(const Section& section) {
  if (section.role == Role::subgraph_initialization) return "part of the initialization";
  if (section.is_initialization()) return "not part of a run";
  if (section.accounting() == Accounting::in_the_total) return "already in the total";
  return "not in the total: no op of the run could have called it";
}

std::string partial_cover_text(const Profile& profile) {
  const double share = cover_of_ops(profile);
  if (share >= 0.9) return {};
  return "ops cover only " + percent(share) + " of the whole run; no op reports the rest";
}

std::string macs_text(std::optional<double> macs) {
  return macs > 0.0 ? Unit{Metric::flops}.bare_phrase(*macs, 4) + " MACs · " : "";
}

std::string describe_profile(const Profile& profile) {
  std::size_t ops = 0;
  std::size_t stages = 0;
  for (const StagedRow& staged : rows_with_stages(profile)) {
    (staged.row->is_stage ? stages : ops) += staged.row->op_count;
  }
  std::string text;
  if (!profile.name_of_model().empty()) text.append(profile.name_of_model()).append(" · ");
  if (stages != 0) text += counted(stages, "stage") + " · ";
  if (ops != 0) text += counted(ops, "op") + " · ";
  text += macs_text(profile.total_macs());
  if (profile.runs != 0) text += counted(profile.runs, "run") + " · ";
  if (profile.dropped_events != 0) text += counted(profile.dropped_events, "event") + " dropped · ";
  const char* const arena = profile.has_several_arenas ? "largest arena " : "arena ";
  if (profile.arena_bytes) text += arena + bytes_text(*profile.arena_bytes) + " · ";
  return text.append(profile.source);
}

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
  what += " must match, in the same letter case, and * stands for any text";
  diagnostics.warning(named.file, "no op matches " + detail::quoted_excerpt(filter) + "; " + what);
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
    if (section.role != Role::signature) continue;
    diagnostics.note(named.file,
                     "left out the subgraph " + std::string(section.name) +
                         ", which is not in the total; see " + std::string(elsewhere));
  }
  for (const StagedRow& staged : rows_with_stages(*named.profile)) {
    if (staged.stage != nullptr) --count;
  }
  const std::string text = counted(count, "breakdown") + ", which would be counted twice; see ";
  if (count != 0) diagnostics.note(named.file, "left out " + text + std::string(elsewhere));
}

}  // namespace profwire::tool
