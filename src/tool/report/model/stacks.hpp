// A section's rows as stacks of frames, which scopes, pprof and flame graphs are made of.
#pragma once

#include <cstddef>
#include <vector>

#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

struct StackFrame {
  Figures own;
  Figures total;             // with all below it
  const Row* row = nullptr;  // the first that ends here
};

// Points into the profile. `frames` is indexed like `tree`.
struct Stacks {
  Tree tree;
  std::vector<StackFrame> frames;
  std::vector<Tree::Id> frame_of_row;
  TextStore texts;
  std::size_t cut_at_depth = 0;  // 0 when no stack was cut short
};

// Formats that spell out every stack grow with depth times rows, so a stack that is too deep for
// that loses the frames just above its op. No figure is lost.
Stacks build_stacks(const Profile& profile, const std::vector<Row>& rows);

// The frames from below the root down to this one.
std::vector<Tree::Id> path_to(const Tree& tree, Tree::Id id);

}  // namespace profwire::tool::report
