// Arranges rows as stacks of frames.
#include <string_view>
#include <utility>

#include "tool/profile/stages.hpp"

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

// Real code views are about 40 frames deep. A depth of 2 leaves an op and one frame above it.
Stacks build_within_limit(const Profile& profile, const std::vector<StagedRow>& rows) {
  for (std::size_t depth = 256;; depth /= 2) {
    Stacks stacks = StackBuilder(profile, depth).build(rows);
    if (depth == 2 || is_small_enough(stacks)) return stacks;
  }
}

}  // namespace

Stacks build_stacks(const Profile& profile, const std::vector<Row>& rows) {
  return build_within_limit(profile, without_stages(rows));
}

Stacks build_stacks_of_run(const Profile& profile) {
  return build_within_limit(profile, rows_with_stages(profile));
}

std::vector<Tree::Id> path_to(const Tree& tree, Tree::Id id) {
  std::vector<Tree::Id> path(tree[id].depth);
  for (auto step = path.rbegin(); id != Tree::root; id = tree[id].parent) *step++ = id;
  return path;
}

}  // namespace profwire::tool
