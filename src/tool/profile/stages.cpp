#include "tool/profile/stages.hpp"

#include <string>

#include "tool/common/strings.hpp"

namespace profwire::tool {

InnerSections::InnerSections(const Profile& profile) {
  for (std::size_t i = 1; i < profile.sections.size(); ++i) {
    const Section& section = profile.sections[i];
    if (section.is_inside_other_ops()) positions_.emplace(section.name, i);
  }
}

std::map<std::string_view, std::size_t> InnerSections::of(const Section& section) const {
  const std::string start = section.role == Role::run ? "" : std::string(section.name) + '/';
  std::map<std::string_view, std::size_t> inner;
  for (auto entry = positions_.lower_bound(start);
       entry != positions_.end() && starts_with(entry->first, start);
       ++entry) {
    inner.emplace(entry->first.substr(start.size()), entry->second);
  }
  return inner;
}

std::vector<StagedRow> rows_with_stages(const Profile& profile, const Section& section) {
  const InnerSections sections(profile);
  std::vector<bool> is_listed(profile.sections.size());
  std::vector<StagedRow> rows;
  const auto add_rows = [&](const Section& outer, std::optional<std::size_t> parent) {
    const auto inner = sections.of(outer);
    for (const Row& row : outer.rows) {
      StagedRow& added = rows.emplace_back(StagedRow{&row, parent});
      const auto found = inner.find(row.name);
      if (found == inner.end() || is_listed[found->second]) continue;
      is_listed[found->second] = true;
      const Section& inside = profile.sections[found->second];
      if (inside.role == Role::stage) added.stage = &inside;
    }
  };
  add_rows(section, std::nullopt);
  for (std::size_t i = 0; i != rows.size(); ++i) {
    if (rows[i].stage != nullptr) add_rows(*rows[i].stage, i);
  }
  return rows;
}

}  // namespace profwire::tool
