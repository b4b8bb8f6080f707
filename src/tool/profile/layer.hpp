// What the model that ran says of an op. Rows have this only if --model is given.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace profwire::tool {

using Shape = std::vector<std::int32_t>;
using Shapes = std::vector<const Shape*>;  // null for a tensor that is left out

// One op of a model. It is the model's, and points into it.
struct Layer {
  std::string_view type;
  std::string_view name;  // of its first output tensor
  Shapes inputs;
  Shapes outputs;
  std::optional<double> macs;  // multiply-accumulates in one call, if its type has such a count
  double constant_bytes = 0;
  bool calls_subgraphs = false;

  std::size_t model = 0;  // in the order of the --model flags
  std::size_t subgraph = 0;
  std::string_view subgraph_name;
  std::size_t node = 0;

  // The converter joins the names of the ops that it fuses with semicolons.
  std::string_view first_name() const { return name.substr(0, name.find(';')); }
};

// The work that the op of a row does, or its several ops together.
struct Work {
  const Layer* layer = nullptr;  // null unless the row is one op of a model
  std::optional<double> macs;  // in a mean call, or in a run if the row has no calls or is a group
  std::optional<double> constant_bytes;
  // Set in a row that groups others by type or scope: the time of those that have MACs.
  std::optional<double> time_of_macs;
  bool lacks_macs = false;  // it does some, and their number is unknown

  static Work of(const Layer& layer) { return {&layer, layer.macs, layer.constant_bytes, {}}; }
};

}  // namespace profwire::tool
