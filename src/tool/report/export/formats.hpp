// The formats that export writes.
#pragma once

#include <string_view>

#include "tool/common/diagnostics.hpp"
#include "tool/common/output.hpp"
#include "tool/report/export/frames.hpp"
#include "tool/report/print/units.hpp"

namespace profwire::tool::report {

struct ExportJob {
  std::string_view file;
  const Profile& profile;
  Unit unit;
  Output& output;
  Diagnostics& diagnostics;
};

// `stacks` are the run's. Pre, for all but the flame graph: the unit is not ticks.
ExitStatus write_pprof(const ExportJob& job, const Stacks& stacks);
ExitStatus write_folded(const ExportJob& job, const Stacks& stacks);
ExitStatus write_flame_graph(const ExportJob& job, const Stacks& stacks);
ExitStatus write_model_explorer(const ExportJob& job);

}  // namespace profwire::tool::report
