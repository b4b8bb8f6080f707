// Counts the multiply-accumulates (MACs) of a model's ops, and adds ops up by type.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "tool/profile/profile.hpp"
#include "tool/read/model/model.hpp"

namespace profwire::tool {

bool has_macs(std::string_view type);

// The MACs of one call, with no bias. Empty for a type that has no such count, and for shapes that
// the converter left unknown.
std::optional<double> count_macs(std::string_view type, const Shapes& inputs,
                                 const Shapes& outputs);

// A subgraph's ops of one type.
struct OpsOfType {
  const Layer* first = nullptr;
  double count = 0;
  std::optional<double> macs = 0;
  double constant_bytes = 0;
};
using OpsByType = std::map<std::string_view, OpsOfType>;

OpsByType ops_by_type(const std::vector<Model::Op>& ops);

// For a row that is one call of each of the ops.
void set_work_of_type(const OpsByType& ops, Row& row);

// The last step in giving a profile its layers, which notes what the rows without one leave
// unknown. A device's profile `has_every_op` in some row, while a delegate's ops may have none.
void finish_layers(const Models& models, bool has_every_op, Profile& profile);

}  // namespace profwire::tool
