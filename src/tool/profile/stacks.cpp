#include "tool/profile/stacks.hpp"

#include <string_view>
#include <utility>

#include "tool/profile/stages.hpp"

namespace profwire::tool {
namespace {

// Real code views are about 40 frames deep.
constexpr std::size_t max_stack_depth = 256;
// This leaves an op and one frame above it.
constexpr std::size_t min_stack_depth = 2;
// A label is repeated in every stack that passes through its frame.
constexpr std::size_t max_label_bytes = 1024;

class StackBuilder {
 public:
  StackBuilder(const Profile& profile, std::size_t max_depth)
      : profile_(profile), max_depth_(max_depth) {}

  Stacks build(const std::vector<StagedRow>& rows) && {
    if (profile_.hierarchy == Hierarchy::call_site) copy_call_sites();
    for (const StagedRow& staged : rows) {
      const Row& row = *staged.row;
      Tree::Id base = staged.parent ? stacks_.frame_of_row[*staged.parent] : Tree::root;
      if (staged.parent && stacks_.tree[base].depth >= max_depth_) {
        stacks_.cut_at_depth = max_depth_;
        base = stacks_.tree[base].parent;
      }
      const Tree::Id id = staged.stage != nullptr ? below(base, row.name) : frame_of(row, base);
      stacks_.frame_of_row.push_back(id);
      stacks_.frames.resize(stacks_.tree.size());
      StackFrame& frame = stacks_.frames[id];
      if (frame.row == nullptr) frame.row = &row;
      for (const Metric metric : all_metrics) frame.own[metric] += staged.own(metric);
    }
    stacks_.frames.resize(stacks_.tree.size());
    // Children have larger ids than their parents, so this adds up the totals from the leaves.
    for (Tree::Id id = stacks_.tree.size(); id-- != 0;) {
      StackFrame& frame = stacks_.frames[id];
      for (const Metric metric : all_metrics) {
        frame.total[metric] += frame.own[metric];
        if (id == Tree::root) continue;
        stacks_.frames[stacks_.tree[id].parent].total[metric] += frame.total[metric];
      }
    }
    return std::move(stacks_);
  }

 private:
  Tree::Id below(Tree::Id parent, std::string_view label) {
    return stacks_.tree.child(parent, stacks_.texts.clip(label, max_label_bytes));
  }

  // Whether another frame fits between `id` and an op. If not, this records that a stack was cut.
  bool has_room_below(Tree::Id id) {
    if (stacks_.tree[id].depth + 1 < max_depth_) return true;
    stacks_.cut_at_depth = max_depth_;
    return false;
  }

  void copy_call_sites() {
    call_site_frames_.resize(profile_.call_sites.size());
    for (Tree::Id id = 1; id != call_site_frames_.size(); ++id) {
      const Tree::Id parent = call_site_frames_[profile_.call_sites[id].parent];
      call_site_frames_[id] =
          has_room_below(parent) ? below(parent, profile_.call_sites[id].label) : parent;
    }
  }

  // "a/b/c" becomes the frames a, b and c. A slash at either end does not make an empty frame.
  Tree::Id frame_of_path(Tree::Id id, std::string_view path, std::string_view op = {}) {
    for (std::size_t slash = path.find('/', 1);
         slash != std::string_view::npos && slash + 1 != path.size() && has_room_below(id);
         slash = path.find('/', 1)) {
      id = below(id, path.substr(0, slash));
      path.remove_prefix(slash + 1);
    }
    if (op.empty()) return below(id, path);
    return below(has_room_below(id) ? below(id, path) : id, op);
  }

  Tree::Id frame_of(const Row& row, Tree::Id base) {
    switch (profile_.hierarchy) {
      case Hierarchy::name_path: return frame_of_path(base, row.name);
      case Hierarchy::call_site: return below(call_site_frames_[row.call_site], row.name);
      case Hierarchy::type: break;
    }
    if (const Layer* const layer = row.work.layer;
        layer != nullptr && !layer->first_name().empty()) {
      return frame_of_path(base, layer->first_name(), row.name);
    }
    // A row that is itself a type needs no frame for its type above it.
    const bool stands_alone = row.type.empty() || (row.op_count == 0 && row.name == row.type);
    return below(stands_alone || !has_room_below(base) ? base : below(base, row.type), row.name);
  }

  const Profile& profile_;
  std::size_t max_depth_;
  std::vector<Tree::Id> call_site_frames_;  // the frame for each of the profile's call sites
  Stacks stacks_;
};

// Whether spelling out every stack stays in proportion to the number of frames.
bool is_small_enough(const Stacks& stacks) {
  // These are in bytes. Any profile may use the base, and beyond that the output may grow only
  // linearly.
  constexpr double base_allowance = 16e6;
  constexpr double allowance_per_frame = 2048;
  // The pprof export holds a 64-bit location id for each frame of each stack.
  constexpr std::size_t bytes_for_a_frame = 8;
  std::vector<std::size_t> stack_bytes(stacks.tree.size());
  double bytes = 0;
  for (Tree::Id id = 1; id != stacks.tree.size(); ++id) {
    const Tree::Node& node = stacks.tree[id];
    stack_bytes[id] = stack_bytes[node.parent] + node.label.size() + bytes_for_a_frame;
    if (stacks.frames[id].row != nullptr) bytes += static_cast<double>(stack_bytes[id]);
  }
  return bytes <= base_allowance + allowance_per_frame * static_cast<double>(stacks.tree.size());
}

Stacks build_within_limit(const Profile& profile, const std::vector<StagedRow>& rows) {
  for (std::size_t depth = max_stack_depth;; depth /= 2) {
    Stacks stacks = StackBuilder(profile, depth).build(rows);
    if (depth == min_stack_depth || is_small_enough(stacks)) return stacks;
  }
}

}  // namespace

Stacks build_stacks(const Profile& profile, const std::vector<Row>& rows) {
  std::vector<StagedRow> plain;
  plain.reserve(rows.size());
  for (const Row& row : rows) plain.push_back({&row});
  return build_within_limit(profile, plain);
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
