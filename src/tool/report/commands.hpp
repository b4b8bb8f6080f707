// The entry points of top, diff and export, which are all that the command line needs from this
// folder. Each command prints its own errors to `diagnostics`.
//
// A command reads its inputs into a Profile (read/), which has the same shape for every producer
// (model/). It then ranks (top/), compares (diff/) or converts (export/) the profile's rows, and
// writes them with the helpers in print/. model/profile.hpp defines the terms.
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

// The state that `top --follow` keeps from one dump's report to the next.
struct FollowState {
  std::size_t dump = 0;         // the number of the current dump in the log
  bool is_first = true;         // true until a report has been printed
  std::string last_csv_header;  // the last CSV header, which is written again only if it changes
};

// Reports on the mean of `files`. `series` is null unless --follow is given. When a gate fails, the
// report is still written in full, and the result is ExitStatus::over_threshold.
ExitStatus run_top(const std::vector<const Input*>& files, const Options& options, Output& output,
                   Diagnostics& diagnostics, FollowState* series = nullptr);

// As with run_top(), a gate that fails does not keep the report from being written.
ExitStatus run_diff(const Input& old_input, const Input& new_input, const Options& options,
                    Output& output, Diagnostics& diagnostics);

// Returns the format's name as --to spells it.
std::string_view export_format_name(ExportFormat format);
bool is_binary(ExportFormat format);

// Writes the format in options.exporting, with the metric in options.report.
ExitStatus run_export(const Input& input, const Options& options, Output& output,
                      Diagnostics& diagnostics);

}  // namespace profwire::tool
