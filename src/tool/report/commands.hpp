// The commands that answer "where did the time go?". Each says what went wrong, if anything did.
#pragma once

#include <string_view>

#include "tool/common/diagnostics.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"
#include "tool/common/output.hpp"

namespace profwire::tool {

ExitStatus run_top(const Input& input, const Options& options, Output& output,
                   Diagnostics& diagnostics);

// The report is whole when this returns ExitStatus::over_threshold.
ExitStatus run_diff(const Input& old_input, const Input& new_input, const Options& options,
                    Output& output, Diagnostics& diagnostics);

// As --to spells it.
std::string_view export_format_name(ExportFormat format);
bool is_binary(ExportFormat format);

// Follows options.report.metric too.
ExitStatus run_export(const Input& input, const Options& options, Output& output,
                      Diagnostics& diagnostics);

}  // namespace profwire::tool
