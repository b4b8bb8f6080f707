// The formats that export writes.
#pragma once

#include <cmath>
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

// `stacks` are the run's. Pre, for the formats that take no ticks: the unit is not ticks.
ExitStatus write_pprof(const ExportJob& job, const Stacks& stacks);
ExitStatus write_folded(const ExportJob& job, const Stacks& stacks);
ExitStatus write_flame_graph(const ExportJob& job, const Stacks& stacks);
ExitStatus write_model_explorer(const ExportJob& job);
ExitStatus write_trace(const ExportJob& job);

// Whole numbers that add up to the rounded sum of what they were made from.
class CarriedRounding {
 public:
  double operator()(double value) {
    if (value == 0) return 0;
    const double whole = std::floor(value + carried_ + 0.5);
    carried_ += value - whole;
    return whole > 0 ? whole : 0;
  }

 private:
  double carried_ = 0;
};

}  // namespace profwire::tool::report
