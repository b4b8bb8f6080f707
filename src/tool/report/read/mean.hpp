// Several files, dumps or messages, read as one profile.
#pragma once

#include <cstddef>

#include "tool/report/read/read.hpp"

namespace profwire::tool::report {

// Replaces the sections and the facts of `profile`. Its texts and places are kept, and its doubts
// and unusable figures are added to. Pre: the input's type is a profile's.
void read_one_message(const Input& input, std::size_t index, const ReportOptions& options,
                      Profile& profile);

// False, with the reason said, if they do not measure alike. Pre: `profile` is new.
bool read_mean(const Inputs& files, const ReportOptions& options, Profile& profile,
               Diagnostics& diagnostics);

}  // namespace profwire::tool::report
