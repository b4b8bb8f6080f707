// Counts the multiply-accumulates (MACs) of a model's ops.
#pragma once

#include <optional>
#include <string_view>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

bool has_macs(std::string_view type);

// The MACs of one call, with no bias. Empty for a type that has no such count, and for shapes that
// the converter left unknown.
std::optional<double> count_macs(std::string_view type, const Shapes& inputs,
                                 const Shapes& outputs);

// For a row that is one call of each of the subgraph's ops of its type.
void set_work_of_type(const Model::Subgraph& subgraph, Row& row);

// The last step in giving a profile its layers, which notes what the rows without one leave
// unknown. A device's profile `has_every_op` in some row, while a delegate's ops may have none.
void finish_layers(const Models& models, bool has_every_op, Profile& profile);

}  // namespace profwire::tool
