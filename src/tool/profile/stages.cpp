#include "tool/profile/stages.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "formats/common/phrases.hpp"
#include "tool/common/lists.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace {

class StackBuilder {
 public:
  StackBuilder(const Profile& profile, std::size_t max_depth)
      : profile_(profile), max_depth_(max_depth), call_site_frames_(profile.call_sites.size()) {
    for (Tree::Id id = 1; id != call_site_frames_.size(); ++id) {
      const Tree::Node& site = profile.call_sites[id];
      call_site_frames_[id] = scope_below(call_site_frames_[site.parent], site.label);
    }
  }

  Stacks build(const std::vector<StagedRow>& rows) && {
    std::vector<StackFrame>& frames = stacks_.frames;
    frames.resize(stacks_.tree.size());
    for (const StagedRow& staged : rows) {
      Tree::Id base = staged.parent ? stacks_.frame_of_row[*staged.parent] : Tree::root;
      if (stacks_.tree[base].depth >= max_depth_) {
        stacks_.cut_at_depth = max_depth_;
        base = stacks_.tree[base].parent;
      }
      const Row& row = *staged.row;
      const Tree::Id id = staged.stage != nullptr ? below(base, row.name) : frame_of(row, base);
      stacks_.frame_of_row.push_back(id);
      frames.resize(stacks_.tree.size());
      if (frames[id].row == nullptr) frames[id].row = &row;
      for (const Metric metric : all_metrics) frames[id].own[metric] += staged.own(metric);
    }
    // Children have larger ids than their parents, so this adds up the totals from the leaves.
    for (Tree::Id id = frames.size(); id-- != 0;) {
      for (const Metric metric : all_metrics) {
        const double total = frames[id].total[metric] += frames[id].own[metric];
        if (id != Tree::root) frames[stacks_.tree[id].parent].total[metric] += total;
      }
    }
    return std::move(stacks_);
  }

 private:
  // A label is clipped, as it is repeated in every stack that passes through its frame.
  Tree::Id below(Tree::Id parent, std::string_view label) {
    return stacks_.tree.child(parent, stacks_.texts.clip(label, 1024));
  }

  // Whether another frame fits between `id` and an op. If not, this records that a stack was cut.
  bool has_room_below(Tree::Id id) {
    if (stacks_.tree[id].depth + 1 < max_depth_) return true;
    stacks_.cut_at_depth = max_depth_;
    return false;
  }

  Tree::Id scope_below(Tree::Id id, std::string_view label) {
    return has_room_below(id) ? below(id, label) : id;
  }

  // Adds the frames a and b of "a/b/c", and leaves "c". A slash at either end makes no frame.
  Tree::Id take_scopes(Tree::Id id, std::string_view& path) {
    for (;;) {
      const std::size_t slash = path.find('/', 1);
      if (slash == std::string_view::npos || slash + 1 == path.size() || !has_room_below(id))
        return id;
      id = below(id, path.substr(0, slash));
      path.remove_prefix(slash + 1);
    }
  }

  Tree::Id frame_of(const Row& row, Tree::Id id) {
    std::string_view name = row.name;
    std::string_view layer = row.layer_name();
    if (profile_.hierarchy == Hierarchy::name_path) {
      id = take_scopes(id, name);
    } else if (profile_.hierarchy == Hierarchy::call_site) {
      id = call_site_frames_[row.call_site];
    } else if (!layer.empty()) {
      id = take_scopes(id, layer);
      id = scope_below(id, layer);
    } else if (!row.type.empty() && (row.op_count != 0 || row.name != row.type)) {
      id = scope_below(id, row.type);
    }
    return below(id, name);
  }

  const Profile& profile_;
  std::size_t max_depth_;
  std::vector<Tree::Id> call_site_frames_;  // the frame for each of the profile's call sites
  Stacks stacks_;
};

// Whether spelling out every stack stays within 16 MB, and 2 KiB for each frame. The pprof export
// takes up to 8 bytes for each frame of each stack.
bool is_small_enough(const Stacks& stacks) {
  std::vector<std::size_t> stack_bytes(stacks.tree.size());
  double bytes = 0;
  for (Tree::Id id = 1; id != stacks.tree.size(); ++id) {
    stack_bytes[id] = stack_bytes[stacks.tree[id].parent] + stacks.tree[id].label.size() + 8;
    if (stacks.frames[id].row != nullptr) bytes += static_cast<double>(stack_bytes[id]);
  }
  return bytes <= 16e6 + 2048 * static_cast<double>(stacks.tree.size());
}

}  // namespace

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

// Real code views are about 40 frames deep. A depth of 2 leaves an op and one frame above it.
Stacks build_stacks(const Profile& profile, const std::vector<StagedRow>& rows) {
  for (std::size_t depth = 256;; depth /= 2) {
    Stacks stacks = StackBuilder(profile, depth).build(rows);
    if (depth == 2 || is_small_enough(stacks)) return stacks;
  }
}

std::vector<Tree::Id> path_to(const Tree& tree, Tree::Id id) {
  std::vector<Tree::Id> path(tree[id].depth);
  for (auto step = path.rbegin(); id != Tree::root; id = tree[id].parent) *step++ = id;
  return path;
}

}  // namespace profwire::tool
