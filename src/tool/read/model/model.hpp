// What the tool needs to know of a .tflite model: its subgraphs, their ops, and who calls whom.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/wire/bytes.hpp>

#include "tool/profile/layer.hpp"
#include "tool/profile/names.hpp"

namespace profwire::tool {

// Whether a profiler prints this type for one of TFLite's own ops.
bool is_builtin_op(std::string_view type);

// A streaming model's run ends at this op until its buffer is full.
inline bool may_end_a_run(std::string_view type) { return type == "CIRCULAR_BUFFER"; }

// How many subgraphs an op of this type can call: 2 for a WHILE, 0 for most, and SIZE_MAX for one
// with a list of them.
std::size_t max_callees(std::string_view type);

bool has_macs(std::string_view type);

// The multiply-accumulates of one call, with no bias. Empty for a type that has no such count, and
// for shapes that the converter left unknown.
std::optional<double> count_macs(std::string_view type, const Shapes& inputs,
                                 const Shapes& outputs);

// Its names point into the file, and every index in it has been checked.
struct Model {
  struct Tensor {
    std::string_view name;
    Shape shape;
    std::uint64_t constant_bytes = 0;  // the size of its buffer
  };

  struct Op {
    // As the profilers print it: "CONV_2D", or a custom op's name. It is empty for a builtin op
    // that is newer than this tool, so compare it through may_be().
    std::string_view type;
    Layer layer;
    // Indices of the subgraphs that it calls: a WHILE's condition and body, an IF's two branches,
    // the one of a CALL_ONCE. In a damaged file, the calls may go round in a circle.
    std::vector<std::size_t> callees;

    bool may_be(std::string_view printed_type) const {
      return type.empty() ? !is_builtin_op(printed_type) : type == printed_type;
    }
  };

  struct OpsOfType {
    const Layer* first = nullptr;
    double count = 0;
    std::optional<double> macs = 0;
    double constant_bytes = 0;
  };

  struct Subgraph {
    std::string_view name;  // as Model Explorer gives it, so it is never empty
    std::vector<Tensor> tensors;
    std::vector<Op> ops;
    std::map<std::string_view, OpsOfType> types = {};
  };

  struct Signature {
    std::string_view key;
    std::size_t subgraph = 0;
  };

  std::string name;                 // of the file, for messages
  std::size_t number = 0;           // its position in Models
  std::vector<Subgraph> subgraphs;  // at least one
  std::vector<Signature> signatures;
  detail::HeapBuffer file;  // what the names point into, where the model owns it
  TextStore texts;

  // Whether the file is called so, with or without ".tflite" and its folder.
  bool is_named(std::string_view other) const;
};

// Those of --model, in the order given.
using Models = std::vector<Model>;

// Fills in the subgraphs and the signatures. Returns why the file is no model, or an empty string.
std::string read_model(Bytes file, Model& model);

using OpTypes = std::set<std::string_view>;
OpTypes op_types_of(const Models& models);

// The tags that a device prints for ops: TFLite's types, TFLite Micro's custom ops, and the types
// in the models. Any other event is the program's own.
OpTypes op_types_of_a_device(const Models& models);

}  // namespace profwire::tool
