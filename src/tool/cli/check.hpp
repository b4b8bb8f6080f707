// profwire check: a line for each file.
#pragma once

#include "tool/cli/diagnostics.hpp"
#include "tool/cli/host.hpp"
#include "tool/cli/options.hpp"
#include "tool/cli/output.hpp"

namespace profwire::tool {

// Holds one file in memory at a time, and goes on after a bad one.
ExitStatus run_check(const Options& options, Host& host, Output& output, Diagnostics& diagnostics);

}  // namespace profwire::tool
