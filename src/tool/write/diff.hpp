// Prints what diff shows.
#pragma once

#include "tool/profile/compare.hpp"
#include "tool/write/listing.hpp"

namespace profwire::tool {

void write_diff_table(const Comparison& comparison, RowLimit row_limit, Output& output);
void write_diff_csv(const Comparison& comparison, RowLimit row_limit, Output& output);
void write_diff_json(const Comparison& comparison, RowLimit row_limit, Output& output);

}  // namespace profwire::tool
