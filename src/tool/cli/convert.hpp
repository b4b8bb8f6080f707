// `profwire convert`, which writes the same messages in another form, and warns of what is lost.
#pragma once

#include "tool/common/diagnostics.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"
#include "tool/common/output.hpp"

namespace profwire::tool {

ExitStatus run_convert(const Input& input, const Options& options, Output& output,
                       Diagnostics& diagnostics);

}  // namespace profwire::tool
