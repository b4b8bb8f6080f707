// Reads several files, dumps or messages as one profile, which is their mean.
#pragma once

#include "tool/report/read/read.hpp"

namespace profwire::tool::report {

// Prints an error and returns false if the inputs were not measured in the same way.
// Pre: `profile` is newly constructed.
bool read_mean(const Inputs& files, const ReportOptions& options, Profile& profile,
               Diagnostics& diagnostics);

}  // namespace profwire::tool::report
