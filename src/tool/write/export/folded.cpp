// Writes folded stacks, as flamegraph.pl reads them. Each line is "frame;frame;frame count".
#include <algorithm>
#include <charconv>
#include <iterator>
#include <string>
#include <vector>

#include "tool/common/safe_text.hpp"
#include "tool/profile/titles.hpp"
#include "tool/write/export/carried_rounding.hpp"
#include "tool/write/export/formats.hpp"

namespace profwire::tool {
namespace {

// The format has no escapes. Its readers end a frame at a semicolon, skip a line that starts with
// #, and take a number after a frame's last space for a second count.
std::string folded_frame(std::string_view label) {
  std::string frame = safe_text(shown_name(label));
  std::replace(frame.begin(), frame.end(), ';', ',');
  if (frame.front() == '#' || frame.front() == ' ') frame.front() = '_';
  const std::size_t before_number = frame.find_last_not_of("0123456789.");
  if (before_number != std::string::npos && frame[before_number] == ' ') frame[before_number] = '_';
  return frame;
}

}  // namespace

ExitStatus write_folded(const ExportJob& job, const Stacks& stacks) {
  // Times are written in nanoseconds, because most readers take only whole numbers and many ops
  // take under a microsecond.
  const double scale = job.unit.metric == Metric::time ? 1e3 : 1;
  CarriedRounding to_whole;
  std::vector<std::string> frames(stacks.tree.size());
  for (Tree::Id id = 1; id != stacks.tree.size(); ++id) {
    frames[id] = folded_frame(stacks.tree[id].label);
    const double count = to_whole(scale * stacks.frames[id].own[job.unit.metric]);
    if (count == 0) continue;
    std::string line;
    for (const Tree::Id step : path_to(stacks.tree, id)) {
      line.append(frames[step]).append(step == id ? " " : ";");
    }
    char digits[96];
    char* const end =
        std::to_chars(digits, std::end(digits), count, std::chars_format::fixed, 0).ptr;
    if (!job.output.write(line.append(digits, end) + '\n')) break;
  }
  return ExitStatus::done;
}

}  // namespace profwire::tool
