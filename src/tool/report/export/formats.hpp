// The writers of export's formats. The table in export.cpp lists them.
#pragma once

#include <string_view>

#include "tool/common/diagnostics.hpp"
#include "tool/common/input.hpp"
#include "tool/common/output.hpp"
#include "tool/report/model/stacks.hpp"
#include "tool/report/print/units.hpp"

namespace profwire::tool::report {

struct ExportJob {
  const Input& input;
  std::string_view file;
  const Profile& profile;
  Unit unit;
  Output& output;
  Diagnostics& diagnostics;
};

// `stacks` holds the rows of the run. Pre: job.unit is not ticks, unless the format's row in that
// table says that it takes them.
ExitStatus write_pprof(const ExportJob& job, const Stacks& stacks);
ExitStatus write_folded(const ExportJob& job, const Stacks& stacks);
ExitStatus write_flame_graph(const ExportJob& job, const Stacks& stacks);
ExitStatus write_model_explorer(const ExportJob& job);
ExitStatus write_trace(const ExportJob& job);

}  // namespace profwire::tool::report
