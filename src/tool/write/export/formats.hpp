// The writers of export's formats. The table in commands/export.cpp lists them.
#pragma once

#include <string_view>

#include "tool/io/diagnostics.hpp"
#include "tool/io/output.hpp"
#include "tool/profile/stages.hpp"
#include "tool/profile/units.hpp"

namespace profwire::tool {

struct ExportJob {
  std::string_view file;
  const Profile& profile;
  Unit unit;
  Output& output;
  Diagnostics& diagnostics;

  ExitStatus error(std::string_view text) const { return diagnostics.error(file, text); }
  void warning(std::string_view text) const { diagnostics.warning(file, text); }
};

// `stacks` holds the rows of the run. Pre: job.unit is not ticks, unless the format's row in that
// table says that it takes them.
ExitStatus write_pprof(const ExportJob& job, const Stacks& stacks);
ExitStatus write_folded(const ExportJob& job, const Stacks& stacks);
ExitStatus write_flame_graph(const ExportJob& job, const Stacks& stacks);
ExitStatus write_model_explorer(const ExportJob& job);
ExitStatus write_trace(const ExportJob& job);

}  // namespace profwire::tool
