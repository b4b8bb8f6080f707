// Prints what diff shows.
#pragma once

#include <cstddef>
#include <optional>

#include "tool/io/output.hpp"
#include "tool/profile/compare.hpp"

namespace profwire::tool {

// `row_limit` is the value of -n.
void write_diff_table(const Comparison& comparison, std::optional<std::size_t> row_limit,
                      Output& output);
void write_diff_csv(const Comparison& comparison, std::optional<std::size_t> row_limit,
                    Output& output);
void write_diff_json(const Comparison& comparison, std::optional<std::size_t> row_limit,
                     Output& output);

}  // namespace profwire::tool
