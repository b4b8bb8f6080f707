// How rows nest: a device's events with the sections that hold the events inside them, and the
// stacks of frames that --by scope and the pprof, folded and svg exports are built on.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/profile/profile.hpp"
#include "tool/profile/selection.hpp"

namespace profwire::tool {

// Such a section is named after the rows around it, as in "front end:0/WHILE:3".
class InnerSections {
 public:
  explicit InnerSections(const Profile& profile);

  // By the name of a row of `section`, the position of the section that is inside that row.
  std::map<std::string_view, std::size_t> of(const Section& section) const;

 private:
  std::map<std::string_view, std::size_t> positions_;
};

// Sets Row::is_stage, from the roles of the sections. Returns an error, or an empty string.
std::string mark_rows_of_stages(Profile& profile);

// A row of the run or of one of its stages. An event that has a stage inside counts as one here.
struct StagedRow {
  const Row* row;
  std::optional<std::size_t> parent = {};  // the position of the stage's row, if it is in one
  const Section* stage = nullptr;          // what is inside it, if it is a stage's row

  // The row's figure, less that of what is inside it.
  double own(Metric metric) const;
};

std::vector<StagedRow> without_stages(const std::vector<Row>& rows);
// Returns the run's rows and then those of its stages, so that parents come first.
std::vector<StagedRow> rows_with_stages(const Profile& profile);

// Returns the run as one list that adds up to its total, for a format with no breakdowns. A stage
// gives way to its ops and a row "(rest)", unless a filter keeps the stage itself. The result
// points into `profile`, and is empty if that has no stages.
std::optional<Profile> with_stages_unfolded(const Profile& profile, const Selection& selection);

struct StackFrame {
  Figures own;               // the sum of the rows whose stacks end here
  Figures total;             // `own` plus the totals of the children
  const Row* row = nullptr;  // the first row whose stack ends here, if any
};

// A section's rows as a tree that follows the profile's Hierarchy, or the parts of a layer's name.
// `frames` is indexed by the ids of `tree`. The profile and the rows must outlive both.
struct Stacks {
  Tree tree;
  std::vector<StackFrame> frames;
  std::vector<Tree::Id> frame_of_row;
  TextStore texts;
  std::size_t cut_at_depth = 0;  // the depth limit, if any stack was cut to it; otherwise 0
};

// Limits the depth of the stacks, because a format that spells out every stack grows with depth
// times rows. A stack that is too deep loses the frames just above its op, so no figure is lost.
// The ops of a stage are below its frame.
Stacks build_stacks(const Profile& profile, const std::vector<StagedRow>& rows);

// Returns the ids from a child of the root down to `id`.
std::vector<Tree::Id> path_to(const Tree& tree, Tree::Id id);

}  // namespace profwire::tool
