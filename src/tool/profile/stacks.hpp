// Arranges a section's rows as a tree of stack frames, following the profile's Hierarchy, or the
// parts of a layer's name. --by scope and the pprof, folded and svg exports are built on it.
#pragma once

#include <cstddef>
#include <vector>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

struct StackFrame {
  Figures own;               // the sum of the rows whose stacks end here
  Figures total;             // `own` plus the totals of the children
  const Row* row = nullptr;  // the first row whose stack ends here, if any
};

// `frames` is indexed by the ids of `tree`. Both point into the profile and the rows, which must
// outlive them.
struct Stacks {
  Tree tree;
  std::vector<StackFrame> frames;
  std::vector<Tree::Id> frame_of_row;
  TextStore texts;
  std::size_t cut_at_depth = 0;  // the depth limit, if any stack was cut to it; otherwise 0
};

// Limits the depth of the stacks, because a format that spells out every stack grows with depth
// times rows. A stack that is too deep loses the frames just above its op, so no figure is lost.
Stacks build_stacks(const Profile& profile, const std::vector<Row>& rows);

// The same for the run, with the ops of each stage below the stage's frame.
Stacks build_stacks_of_run(const Profile& profile);

// Returns the ids from a child of the root down to `id`.
std::vector<Tree::Id> path_to(const Tree& tree, Tree::Id id);

}  // namespace profwire::tool
