// Reads a command's inputs into a Profile.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tool/common/diagnostics.hpp"
#include "tool/common/input.hpp"
#include "tool/report/model/profile.hpp"

namespace profwire::tool::report {

using Inputs = std::vector<const Input*>;

// Returns the file name to put in front of a diagnostic, which is empty if there are several files.
std::string_view name_of(const Inputs& files);

// Several files, dumps or messages are averaged. The result points into `files`; if it is empty, an
// error has been printed. Doubts that arise while reading are printed here, but not those that the
// files came with.
std::optional<Profile> read_profile(const Inputs& files, const ReportOptions& options,
                                    Diagnostics& diagnostics);

// Reads the input's message number `index` into `profile`, replacing its sections and its facts
// about the runs. The texts and call sites are kept, and the doubts and unusable figures
// accumulate, so that read_mean() can use one Profile for all messages.
// Pre: the input's type is one that has a read_message().
void read_one_message(const Input& input, std::size_t index, const ReportOptions& options,
                      Profile& profile);

// Returns the error for using a BenchmarkResult where ops are needed. `wanted_for` is the flag or
// command that needs them.
std::string lacks_ops_text(std::string_view wanted_for);

}  // namespace profwire::tool::report
