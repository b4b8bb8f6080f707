#include "tool/profile/stages.hpp"

#include <algorithm>
#include <set>
#include <string>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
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
  auto entry = positions_.lower_bound(start);
  for (; entry != positions_.end() && starts_with(entry->first, start); ++entry) {
    inner.emplace(entry->first.substr(start.size()), entry->second);
  }
  return inner;
}

std::string mark_rows_of_stages(Profile& profile) {
  const InnerSections sections(profile);
  for (Section& section : profile.sections) {
    if (section.is_initialization()) continue;
    const auto inner = sections.of(section);
    std::set<std::string_view> names;
    for (Row& row : section.rows) {
      if (!names.insert(row.name).second) {
        return detail::quoted_excerpt(row.name) +
               " is both a stage and an event; give them different names";
      }
      const auto found = inner.find(row.name);
      row.is_stage = found != inner.end() && profile.sections[found->second].role == Role::stage;
    }
  }
  return {};
}

double StagedRow::own(Metric metric) const {
  return std::max(row->figures[metric] - (stage != nullptr ? stage->total(metric) : 0), 0.0);
}

std::vector<StagedRow> without_stages(const std::vector<Row>& rows) {
  std::vector<StagedRow> plain(rows.size());
  for (std::size_t i = 0; i != rows.size(); ++i) plain[i].row = &rows[i];
  return plain;
}

std::vector<StagedRow> rows_with_stages(const Profile& profile) {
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
      const auto is_a_stage = [&](const auto& entry) {
        return profile.sections[entry.second].role == Role::stage;
      };
      if (inside.role == Role::stage || has_any(sections.of(inside), is_a_stage))
        added.stage = &inside;
    }
  };
  add_rows(profile.run(), std::nullopt);
  for (std::size_t i = 0; i != rows.size(); ++i) {
    if (rows[i].stage != nullptr) add_rows(*rows[i].stage, i);
  }
  return rows;
}

std::optional<Profile> with_stages_unfolded(const Profile& profile, const Selection& selection) {
  const std::vector<StagedRow> rows = rows_with_stages(profile);
  if (rows.size() == profile.run().rows.size()) return std::nullopt;
  std::optional<Profile> flat(std::in_place);
  flat->runs = profile.runs;
  flat->has_uneven_stages = profile.has_uneven_stages;
  flat->has_unfolded_stages = true;
  flat->in_run_order = profile.in_run_order;
  flat->has_layers = profile.has_layers;
  Section& run = flat->run() = profile.run();
  run.rows.clear();
  std::vector<bool> is_unfolded;
  for (const StagedRow& staged : rows) {
    const auto& [row, parent, stage] = staged;
    const bool is_listed = !parent || is_unfolded[*parent];
    is_unfolded.push_back(is_listed && stage != nullptr &&
                          !(selection.filter && selection.keeps(*row)));
    if (is_unfolded.back()) {
      Row& rest = run.rows.emplace_back(Row::without_ops("(rest)"));
      rest.stage = flat->texts.clip(stage->name);
      rest.figures[Metric::time] = staged.own(Metric::time);
    } else if (is_listed) {
      run.rows.emplace_back(*row).stage = parent ? flat->texts.clip(rows[*parent].stage->name) : "";
    }
  }
  return flat;
}

}  // namespace profwire::tool
