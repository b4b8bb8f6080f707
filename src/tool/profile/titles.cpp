#include "tool/profile/titles.hpp"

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
  switch (section.role) {
    case Role::ops_stats: return "the same ops, timed apart";
    case Role::signature: return "not in the total: no op could have called it";
    case Role::signature_subgraph: return "not in the total: part of another signature";
    case Role::initialization: return "not part of a run";
    case Role::subgraph_initialization: return "part of the initialization";
    default: return "already in the total";
  }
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
  if (profile.dropped_events != 0) {
    text += counted(profile.dropped_events, "event") + " dropped · ";
  }
  if (const auto bytes = profile.arena_bytes) {
    text += (profile.has_several_arenas ? "largest arena " : "arena ") +
            with_commas(static_cast<double>(*bytes)) + " B · ";
  }
  return text.append(profile.source);
}

}  // namespace profwire::tool
