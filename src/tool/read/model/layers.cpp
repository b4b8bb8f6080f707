// Counts the multiply-accumulates (MACs) of a model's ops, and notes which are unknown.
#include <cstdint>
#include <set>

#include "tool/common/strings.hpp"
#include "tool/read/model/fit.hpp"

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

struct Formula {
  enum Kind : std::uint8_t {
    convolution,  // each element of the output meets the weights, input 1, of one channel
    transposed,   // each element of input 2 does
    recurrent,    // each step of each batch uses every element of the matrices once
    product,
  };

  std::string_view types;
  Kind kind;
  int channel_axis = 0;            // of the weights
  std::string_view matrices = {};  // their positions among the inputs
};

constexpr std::string_view matrices_of_two_lstms =
    "1 2 3 4 5 6 7 8 16 18 19 20 21 22 23 24 25 33 40 41 42 43 44 45 46 47";
constexpr Formula formulas[] = {
    {"CONV_2D FULLY_CONNECTED", Formula::convolution, 0},
    {"DEPTHWISE_CONV_2D", Formula::convolution, 3},
    {"CONV_3D", Formula::convolution, 4},
    {"TRANSPOSE_CONV", Formula::transposed, 3},
    {"CONV_3D_TRANSPOSE", Formula::transposed, 4},
    {"BATCH_MATMUL", Formula::product},
    {"SVDF RNN UNIDIRECTIONAL_SEQUENCE_RNN", Formula::recurrent, 0, "1 2"},
    {"BIDIRECTIONAL_SEQUENCE_RNN", Formula::recurrent, 0, "1 2 5 6 10 11"},
    {"LSTM UNIDIRECTIONAL_SEQUENCE_LSTM", Formula::recurrent, 0, "1 2 3 4 5 6 7 8 16"},
    {"BIDIRECTIONAL_SEQUENCE_LSTM", Formula::recurrent, 0, matrices_of_two_lstms},
};

const Formula* formula_of(std::string_view type) {
  for (const Formula& formula : formulas) {
    if (is_one_of(type, formula.types)) return &formula;
  }
  return nullptr;
}

double count(std::string_view type, const Shapes& inputs, const Shape* output) {
  const Formula& formula = *formula_of(type);
  const Shape* const input = shape_at(inputs, 0);
  if (formula.kind == Formula::product) {
    // The left matrix may be transposed. The size that the output does not have is summed over.
    return elements(output) * (size_on(input, -2) * size_on(input, -1) / size_on(output, -2));
  }
  if (formula.kind != Formula::recurrent) {
    const Shape* const weights = shape_at(inputs, 1);
    return elements(formula.kind == Formula::transposed ? shape_at(inputs, 2) : output) *
           (elements(weights) / size_on(weights, formula.channel_axis));
  }
  // The basic kernel of LSTM has five inputs, with all its weights in one.
  std::string_view rest = type == "LSTM" && inputs.size() == 5 ? "2" : formula.matrices;
  double weights = 0;
  for (; const auto position = take_decimal(rest); take_prefix(rest, " ")) {
    const Shape* const matrix = shape_at(inputs, static_cast<std::size_t>(*position));
    if (matrix != nullptr) weights += elements(matrix);
  }
  return elements(input) / size_on(input, -1) * weights;
}

}  // namespace
}  // namespace macs

bool has_macs(std::string_view type) { return macs::formula_of(type) != nullptr; }

std::optional<double> count_macs(std::string_view type, const Shapes& inputs,
                                 const Shapes& outputs) {
  if (!has_macs(type)) return std::nullopt;
  const double count = macs::count(type, inputs, macs::shape_at(outputs, 0));
  return is_usable(count) ? std::optional(count) : std::nullopt;
}

void set_work_of_type(const Model::Subgraph& subgraph, Row& row) {
  const auto found = subgraph.types.find(row.type);
  if (found == subgraph.types.end()) return;
  const Model::OpsOfType& sum = found->second;
  row.work.constant_bytes = sum.constant_bytes;
  if (!sum.macs || row.calls.value_or(sum.count) != sum.count) return;
  row.work.macs = *sum.macs / row.calls.value_or(1);
}

void finish_layers(const Models& models, bool has_every_op, Profile& profile) {
  profile.has_layers = true;
  std::set<std::string_view> hidden_types;
  for (Section& section : profile.sections) {
    for (Row& row : section.rows) {
      if (row.is_stage) continue;
      if (row.work.layer == nullptr && !section.is_initialization()) hidden_types.insert(row.type);
      row.work.lacks_macs = !row.work.macs && has_macs(row.type);
      if (row.work.lacks_macs && has_every_op) section.unlisted_macs.reset();
    }
  }
  for (const Model& model : models) {
    for (const Model::Subgraph& subgraph : model.subgraphs) {
      for (const Model::Op& op : subgraph.ops) {
        if (hidden_types.count(op.type) != 0) profile.hidden_layers.insert(&op.layer);
      }
    }
  }
}

}  // namespace profwire::tool
