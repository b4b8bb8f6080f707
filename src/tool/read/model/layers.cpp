#include "tool/read/model/layers.hpp"

#include <algorithm>
#include <cstdint>
#include <set>

#include "tool/common/strings.hpp"

namespace profwire::tool {
namespace macs {
namespace {

// An unknown size is NaN, which spreads to the result.
constexpr double unknown = missing_figure;

const Shape* shape_at(const Shapes& shapes, std::size_t index) {
  return index < shapes.size() ? shapes[index] : nullptr;
}

// None of the counted tensors is a scalar, so an empty shape is one of unknown rank.
double elements(const Shape* shape) {
  if (shape == nullptr || shape->empty()) return unknown;
  double product = 1;
  for (const std::int32_t size : *shape) product *= size < 0 ? unknown : size;
  return product;
}

// A negative axis counts from the end.
double size_on(const Shape* shape, int axis) {
  const auto rank = static_cast<std::ptrdiff_t>(shape != nullptr ? shape->size() : 0);
  const std::ptrdiff_t at = axis < 0 ? rank + axis : axis;
  return at >= 0 && at < rank ? (*shape)[static_cast<std::size_t>(at)] : unknown;
}

// Each element of one tensor meets the weights of one channel. The weights are input 1.
struct Convolution {
  std::string_view type;
  int channel_axis;            // of the weights
  bool is_transposed = false;  // the tensor is input 2 if so, and otherwise the output
};

constexpr Convolution convolutions[] = {
    {"CONV_2D", 0},
    {"DEPTHWISE_CONV_2D", 3},
    {"FULLY_CONNECTED", 0},
    {"CONV_3D", 4},
    {"TRANSPOSE_CONV", 3, true},
    {"CONV_3D_TRANSPOSE", 4, true},
};

// Each step of each batch uses every element of the matrices once.
struct Recurrent {
  std::string_view type;
  std::string_view matrices;  // their positions among the inputs
};

constexpr Recurrent recurrents[] = {
    {"SVDF", "1 2"},
    {"RNN", "1 2"},
    {"UNIDIRECTIONAL_SEQUENCE_RNN", "1 2"},
    {"BIDIRECTIONAL_SEQUENCE_RNN", "1 2 5 6 10 11"},
    {"LSTM", "1 2 3 4 5 6 7 8 16"},
    {"UNIDIRECTIONAL_SEQUENCE_LSTM", "1 2 3 4 5 6 7 8 16"},
    {"BIDIRECTIONAL_SEQUENCE_LSTM",
     "1 2 3 4 5 6 7 8 16 18 19 20 21 22 23 24 25 33 40 41 42 43 44 45 46 47"},
};

template <class Spec, std::size_t Count>
const Spec* find_spec(const Spec (&specs)[Count], std::string_view type) {
  const Spec* const found =
      std::find_if(specs, specs + Count, [type](const Spec& spec) { return spec.type == type; });
  return found != specs + Count ? found : nullptr;
}

double count(std::string_view type, const Shapes& inputs, const Shape* output) {
  const Shape* const input = shape_at(inputs, 0);
  if (const Convolution* const spec = find_spec(convolutions, type)) {
    const Shape* const weights = shape_at(inputs, 1);
    return elements(spec->is_transposed ? shape_at(inputs, 2) : output) *
           (elements(weights) / size_on(weights, spec->channel_axis));
  }
  if (const Recurrent* const spec = find_spec(recurrents, type)) {
    // The basic kernel of LSTM has five inputs, with all its weights in one.
    std::string_view positions = type == "LSTM" && inputs.size() == 5 ? "2" : spec->matrices;
    double weights = 0;
    for (; const auto position = take_decimal(positions); take_prefix(positions, " ")) {
      const Shape* const matrix = shape_at(inputs, static_cast<std::size_t>(*position));
      if (matrix != nullptr) weights += elements(matrix);
    }
    return elements(input) / size_on(input, -1) * weights;
  }
  if (type != "BATCH_MATMUL") return unknown;
  // The left matrix may be transposed. The size that the output does not have is summed over.
  return elements(output) * (size_on(input, -2) * size_on(input, -1) / size_on(output, -2));
}

}  // namespace
}  // namespace macs

bool has_macs(std::string_view type) {
  return type == "BATCH_MATMUL" || macs::find_spec(macs::convolutions, type) != nullptr ||
         macs::find_spec(macs::recurrents, type) != nullptr;
}

std::optional<double> count_macs(std::string_view type, const Shapes& inputs,
                                 const Shapes& outputs) {
  const double count = macs::count(type, inputs, macs::shape_at(outputs, 0));
  return is_usable(count) ? std::optional(count) : std::nullopt;
}

OpsByType ops_by_type(const std::vector<Model::Op>& ops) {
  OpsByType types;
  for (const Model::Op& op : ops) {
    OpsOfType& sum = types.try_emplace(op.type, OpsOfType{&op.layer}).first->second;
    sum.count += 1;
    sum.macs = sum_if_known(sum.macs, op.layer.macs);
    sum.constant_bytes += op.layer.constant_bytes;
  }
  return types;
}

void set_work_of_type(const OpsByType& ops, Row& row) {
  const auto found = ops.find(row.type);
  if (found == ops.end()) return;
  const OpsOfType& sum = found->second;
  row.work.constant_bytes = sum.constant_bytes;
  if (sum.macs && row.calls.value_or(sum.count) == sum.count) {
    row.work.macs = *sum.macs / row.calls.value_or(1);
  }
}

void finish_layers(const Models& models, bool has_every_op, Profile& profile) {
  profile.has_layers = true;
  std::set<std::string_view> types_without_layers;
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) {
      if (row.is_stage) continue;
      if (row.work.layer == nullptr && !section.is_initialization())
        types_without_layers.insert(row.type);
      row.work.lacks_macs = !row.work.macs && has_macs(row.type);
      if (row.work.lacks_macs && has_every_op) section.unlisted_macs.reset();
    }
  }
  for (const Model& model : models) {
    for (const Model::Subgraph& subgraph : model.subgraphs) {
      for (const Model::Op& op : subgraph.ops) {
        if (types_without_layers.count(op.type) != 0) profile.hidden_layers.insert(&op.layer);
      }
    }
  }
}

}  // namespace profwire::tool
