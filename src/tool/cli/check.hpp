// `profwire check`, which prints one line for each file: what it holds, or what is wrong with it.
#pragma once

#include "tool/common/diagnostics.hpp"
#include "tool/common/host.hpp"
#include "tool/common/options.hpp"
#include "tool/common/output.hpp"

namespace profwire::tool {

// Holds one file in memory at a time, and goes on after a bad one.
ExitStatus run_check(const Options& options, Host& host, Output& output, Diagnostics& diagnostics);

}  // namespace profwire::tool
