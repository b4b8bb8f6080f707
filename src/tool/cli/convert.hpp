// profwire convert: the same messages in another form.
#pragma once

#include "tool/cli/diagnostics.hpp"
#include "tool/cli/input.hpp"
#include "tool/cli/options.hpp"
#include "tool/cli/output.hpp"

namespace profwire::tool {

ExitStatus run_convert(const Input& input, const Options& options, Output& output,
                       Diagnostics& diagnostics);

}  // namespace profwire::tool
