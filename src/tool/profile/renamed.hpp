// TFLite names an op after its output tensor, and converting a model again can rename them all.
// This finds such ops by their type and position.
#pragma once

#include <cstddef>
#include <vector>

#include "tool/profile/profile.hpp"

namespace profwire::tool {

// `partners` is what align() gave by name, for rows that are in run order or sorted by name.
void pair_renamed_ops(const std::vector<Row>& old_rows, const std::vector<Row>& new_rows,
                      Metric metric, std::vector<std::size_t>& partners);

}  // namespace profwire::tool
