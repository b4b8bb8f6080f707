// The commands that answer "where did the time go?". Each says what went wrong, if anything did.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/diagnostics.hpp"
#include "tool/common/input.hpp"
#include "tool/common/options.hpp"
#include "tool/common/output.hpp"

namespace profwire::tool {

// Where a report stands among those of --follow.
struct Series {
  std::size_t dump = 0;  // its number in the log
  bool is_first = true;
  std::string csv_keys;  // as they were last written
};

// The files are averaged. The report is whole when this returns ExitStatus::over_threshold.
ExitStatus run_top(const std::vector<const Input*>& files, const Options& options, Output& output,
                   Diagnostics& diagnostics, Series* series = nullptr);

// So is this one.
ExitStatus run_diff(const Input& old_input, const Input& new_input, const Options& options,
                    Output& output, Diagnostics& diagnostics);

// As --to spells it.
std::string_view export_format_name(ExportFormat format);
bool is_binary(ExportFormat format);

// Follows options.report.metric too.
ExitStatus run_export(const Input& input, const Options& options, Output& output,
                      Diagnostics& diagnostics);

}  // namespace profwire::tool
