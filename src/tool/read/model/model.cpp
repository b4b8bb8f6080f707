#include "tool/read/model/model.hpp"

#include <algorithm>

#include "tool/common/strings.hpp"
#include "tool/read/model/flatbuffer.hpp"

namespace profwire::tool {
namespace tflite_file {
namespace {

using Table = Flatbuffer::Table;

// The positions of the fields in the tables of TFLite's schema.fbs.
namespace field {
constexpr unsigned model_codes = 1, model_subgraphs = 2, model_buffers = 4, model_signatures = 7;
constexpr unsigned code_old_builtin = 0, code_custom_name = 1, code_builtin = 3;
constexpr unsigned subgraph_tensors = 0, subgraph_ops = 3, subgraph_name = 4;
constexpr unsigned tensor_shape = 0, tensor_buffer = 2, tensor_name = 3;
constexpr unsigned op_code = 0, op_inputs = 1, op_outputs = 2, op_options = 4, op_options_2 = 12;
constexpr unsigned buffer_data = 0, buffer_offset = 1, buffer_size = 2;
constexpr unsigned signature_key = 2, signature_subgraph = 4;
}  // namespace field

// The schema's BuiltinOperator, in the order of its codes from 0.
constexpr std::string_view builtin_names =
    "ADD AVERAGE_POOL_2D CONCATENATION CONV_2D DEPTHWISE_CONV_2D DEPTH_TO_SPACE DEQUANTIZE "
    "EMBEDDING_LOOKUP FLOOR FULLY_CONNECTED HASHTABLE_LOOKUP L2_NORMALIZATION L2_POOL_2D "
    "LOCAL_RESPONSE_NORMALIZATION LOGISTIC LSH_PROJECTION LSTM MAX_POOL_2D MUL RELU RELU_N1_TO_1 "
    "RELU6 RESHAPE RESIZE_BILINEAR RNN SOFTMAX SPACE_TO_DEPTH SVDF TANH CONCAT_EMBEDDINGS "
    "SKIP_GRAM CALL CUSTOM EMBEDDING_LOOKUP_SPARSE PAD UNIDIRECTIONAL_SEQUENCE_RNN GATHER "
    "BATCH_TO_SPACE_ND SPACE_TO_BATCH_ND TRANSPOSE MEAN SUB DIV SQUEEZE "
    "UNIDIRECTIONAL_SEQUENCE_LSTM STRIDED_SLICE BIDIRECTIONAL_SEQUENCE_RNN EXP TOPK_V2 SPLIT "
    "LOG_SOFTMAX DELEGATE BIDIRECTIONAL_SEQUENCE_LSTM CAST PRELU MAXIMUM ARG_MAX MINIMUM LESS NEG "
    "PADV2 GREATER GREATER_EQUAL LESS_EQUAL SELECT SLICE SIN TRANSPOSE_CONV SPARSE_TO_DENSE TILE "
    "EXPAND_DIMS EQUAL NOT_EQUAL LOG SUM SQRT RSQRT SHAPE POW ARG_MIN FAKE_QUANT REDUCE_PROD "
    "REDUCE_MAX PACK LOGICAL_OR ONE_HOT LOGICAL_AND LOGICAL_NOT UNPACK REDUCE_MIN FLOOR_DIV "
    "REDUCE_ANY SQUARE ZEROS_LIKE FILL FLOOR_MOD RANGE RESIZE_NEAREST_NEIGHBOR LEAKY_RELU "
    "SQUARED_DIFFERENCE MIRROR_PAD ABS SPLIT_V UNIQUE CEIL REVERSE_V2 ADD_N GATHER_ND COS WHERE "
    "RANK ELU REVERSE_SEQUENCE MATRIX_DIAG QUANTIZE MATRIX_SET_DIAG ROUND HARD_SWISH IF WHILE "
    "NON_MAX_SUPPRESSION_V4 NON_MAX_SUPPRESSION_V5 SCATTER_ND SELECT_V2 DENSIFY SEGMENT_SUM "
    "BATCH_MATMUL PLACEHOLDER_FOR_GREATER_OP_CODES CUMSUM CALL_ONCE BROADCAST_TO RFFT2D CONV_3D "
    "IMAG REAL COMPLEX_ABS HASHTABLE HASHTABLE_FIND HASHTABLE_IMPORT HASHTABLE_SIZE REDUCE_ALL "
    "CONV_3D_TRANSPOSE VAR_HANDLE READ_VARIABLE ASSIGN_VARIABLE BROADCAST_ARGS "
    "RANDOM_STANDARD_NORMAL BUCKETIZE RANDOM_UNIFORM MULTINOMIAL GELU DYNAMIC_UPDATE_SLICE "
    "RELU_0_TO_1 UNSORTED_SEGMENT_PROD UNSORTED_SEGMENT_MAX UNSORTED_SEGMENT_SUM ATAN2 "
    "UNSORTED_SEGMENT_MIN SIGN BITCAST BITWISE_XOR RIGHT_SHIFT STABLEHLO_LOGISTIC STABLEHLO_ADD "
    "STABLEHLO_DIVIDE STABLEHLO_MULTIPLY STABLEHLO_MAXIMUM STABLEHLO_RESHAPE STABLEHLO_CLAMP "
    "STABLEHLO_CONCATENATE STABLEHLO_BROADCAST_IN_DIM STABLEHLO_CONVOLUTION STABLEHLO_SLICE "
    "STABLEHLO_CUSTOM_CALL STABLEHLO_REDUCE STABLEHLO_ABS STABLEHLO_AND STABLEHLO_COSINE "
    "STABLEHLO_EXPONENTIAL STABLEHLO_FLOOR STABLEHLO_LOG STABLEHLO_MINIMUM STABLEHLO_NEGATE "
    "STABLEHLO_OR STABLEHLO_POWER STABLEHLO_REMAINDER STABLEHLO_RSQRT STABLEHLO_SELECT "
    "STABLEHLO_SUBTRACT STABLEHLO_TANH STABLEHLO_SCATTER STABLEHLO_COMPARE STABLEHLO_CONVERT "
    "STABLEHLO_DYNAMIC_SLICE STABLEHLO_DYNAMIC_UPDATE_SLICE STABLEHLO_PAD STABLEHLO_IOTA "
    "STABLEHLO_DOT_GENERAL STABLEHLO_REDUCE_WINDOW STABLEHLO_SORT STABLEHLO_WHILE STABLEHLO_GATHER "
    "STABLEHLO_TRANSPOSE DILATE STABLEHLO_RNG_BIT_GENERATOR REDUCE_WINDOW STABLEHLO_COMPOSITE "
    "STABLEHLO_SHIFT_LEFT STABLEHLO_CBRT STABLEHLO_CASE";

constexpr std::string_view custom_ops_of_tflite_micro =
    "CIRCULAR_BUFFER TFLM_DECODE TFLite_Detection_PostProcess ethos-u edgetpu-custom-op "
    "SignalDelay SignalEnergy SignalFftAutoScale SignalFilterBank SignalFilterBankLog "
    "SignalFilterBankSpectralSubtraction SignalFilterBankSquareRoot SignalFramer SignalIrfft "
    "SignalOverlapAdd SignalPCAN SignalRfft SignalStacker SignalWindow";

// TFLite Micro has no kernels for these, and a program may well call its own events so.
constexpr std::string_view plain_words =
    "CALL CUSTOM DELEGATE IMAG LSTM RANGE RANK REAL RNN SELECT SIGN TILE UNIQUE WHERE";

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) words.push_back(take_until(text, ' '));
  return words;
}

// Where the options of an op name the subgraphs that it calls.
struct CallerSpec {
  std::string_view type;
  unsigned options;  // the op's field
  unsigned first;    // the options' field
  unsigned count;    // of such fields in a row, or `in_a_vector`
};

constexpr unsigned in_a_vector = 0;
constexpr CallerSpec caller_specs[] = {
    {"WHILE", field::op_options, 0, 2},
    {"IF", field::op_options, 0, 2},
    {"CALL_ONCE", field::op_options, 0, 1},
    {"CALL", field::op_options, 0, 1},
    {"STABLEHLO_WHILE", field::op_options_2, 0, 2},
    {"STABLEHLO_CASE", field::op_options_2, 0, in_a_vector},
    {"STABLEHLO_COMPOSITE", field::op_options_2, 1, 1},
    {"STABLEHLO_CUSTOM_CALL", field::op_options_2, 4, in_a_vector},
    {"STABLEHLO_REDUCE", field::op_options_2, 1, 1},
    {"STABLEHLO_REDUCE_WINDOW", field::op_options_2, 5, 1},
    {"STABLEHLO_SCATTER", field::op_options_2, 6, 1},
    {"STABLEHLO_SORT", field::op_options_2, 2, 1},
};

const CallerSpec* caller_spec(std::string_view type) {
  for (const CallerSpec& spec : caller_specs) {
    if (spec.type == type) return &spec;
  }
  return nullptr;
}

// Names the subgraphs, tells each layer where it is, and adds the ops up by type.
void place_layers(Model& model) {
  std::map<std::size_t, std::string_view> keys;
  for (const auto& [key, subgraph] : model.signatures) keys.emplace(subgraph, key);
  SubgraphNames names;
  for (std::size_t index = 0; index != model.subgraphs.size(); ++index) {
    Model::Subgraph& subgraph = model.subgraphs[index];
    const std::string_view name = subgraph.name.empty() ? keys[index] : subgraph.name;
    subgraph.name = model.texts.keep(names.next(name, static_cast<std::int64_t>(index)));
    for (std::size_t node = 0; node != subgraph.ops.size(); ++node) {
      Layer& layer = subgraph.ops[node].layer;
      layer.model = model.number;
      layer.subgraph = index;
      layer.subgraph_name = subgraph.name;
      layer.node = node;
      auto& sum = subgraph.types.try_emplace(layer.type, Model::OpsOfType{&layer}).first->second;
      sum.count += 1;
      sum.macs = sum_if_known(sum.macs, layer.macs);
      sum.constant_bytes += layer.constant_bytes;
    }
  }
}

class Reader {
 public:
  explicit Reader(Bytes file) : file_(file) {}

  std::string read(Model& model) {
    const Table root = file_.root();
    read_codes(root);
    read_buffers(root);
    const std::vector<Table> subgraphs = file_.children(root, field::model_subgraphs);
    subgraph_count_ = subgraphs.size();
    if (subgraphs.empty()) file_.fail("it has no subgraphs");
    for (const Table subgraph : subgraphs) model.subgraphs.push_back(read_subgraph(subgraph));
    for (const Table signature : file_.children(root, field::model_signatures)) {
      const auto index = file_.number<std::uint32_t>(signature, field::signature_subgraph);
      is_among(index, subgraph_count_, "subgraph");
      model.signatures.push_back({file_.text(signature, field::signature_key), index});
    }
    if (file_.error().empty()) place_layers(model);
    return file_.error();
  }

 private:
  // It is an error if not.
  bool is_among(std::int64_t index, std::size_t count, const char* noun) {
    if (index >= 0 && static_cast<std::uint64_t>(index) < count) return true;
    if (!file_.error().empty()) return false;
    file_.fail(std::string("it is damaged: it refers to ") + noun + ' ' + std::to_string(index) +
               ", and has " + std::to_string(count));
    return false;
  }

  // An old file has only the byte, and a new one has 127 there if the code is larger.
  void read_codes(Table root) {
    const std::vector<std::string_view> names = words_in(builtin_names);
    for (const Table code : file_.children(root, field::model_codes)) {
      const std::size_t builtin =
          std::max<std::uint32_t>(file_.number<std::uint8_t>(code, field::code_old_builtin),
                                  file_.number<std::uint32_t>(code, field::code_builtin));
      const std::string_view name = builtin < names.size() ? names[builtin] : std::string_view();
      types_.push_back(name == "CUSTOM" ? file_.text(code, field::code_custom_name) : name);
    }
  }

  // A large model has its buffers after the flatbuffer. An offset of 0 or 1 stands for none.
  void read_buffers(Table root) {
    for (const Table buffer : file_.children(root, field::model_buffers)) {
      const auto offset = file_.number<std::uint64_t>(buffer, field::buffer_offset);
      const auto size = file_.number<std::uint64_t>(buffer, field::buffer_size);
      const bool is_after = offset > 1 && file_.require(offset, size);
      buffer_sizes_.push_back(is_after ? size : file_.byte_count(buffer, field::buffer_data));
    }
  }

  Model::Subgraph read_subgraph(Table table) {
    Model::Subgraph subgraph;
    subgraph.name = file_.text(table, field::subgraph_name);
    for (const Table tensor : file_.children(table, field::subgraph_tensors)) {
      const auto buffer = file_.number<std::uint32_t>(tensor, field::tensor_buffer);
      const bool has_buffer = buffer != 0 && is_among(buffer, buffer_sizes_.size(), "buffer");
      subgraph.tensors.push_back({file_.text(tensor, field::tensor_name),
                                  file_.integers(tensor, field::tensor_shape),
                                  has_buffer ? buffer_sizes_[buffer] : 0});
    }
    for (const Table op : file_.children(table, field::subgraph_ops)) {
      subgraph.ops.push_back(read_op(op, subgraph.tensors));
    }
    return subgraph;
  }

  Model::Op read_op(Table table, const std::vector<Model::Tensor>& tensors) {
    const auto code = file_.number<std::uint32_t>(table, field::op_code);
    if (!is_among(code, types_.size(), "op code")) return {};
    Model::Op op;
    op.type = types_[code];
    if (const auto* const spec = caller_spec(op.type)) op.callees = read_callees(table, *spec);

    // Reports repeat an op's type, its tensors' shapes and its name, so those are counted.
    Layer& layer = op.layer;
    layer.type = op.type;
    layer.calls_subgraphs = !op.callees.empty();
    for (const unsigned list : {field::op_inputs, field::op_outputs}) {
      Shapes& shapes = list == field::op_inputs ? layer.inputs : layer.outputs;
      for (const std::int32_t index : file_.integers(table, list)) {
        file_.spend(sizeof(void*));
        shapes.push_back(nullptr);
        if (index == -1 || !is_among(index, tensors.size(), "tensor")) continue;
        const Model::Tensor& tensor = tensors[static_cast<std::size_t>(index)];
        shapes.back() = &tensor.shape;
        file_.spend(tensor.shape.size());
        if (list == field::op_inputs) {
          layer.constant_bytes += static_cast<double>(tensor.constant_bytes);
        } else if (shapes.size() == 1) {
          layer.name = tensor.name;
        }
      }
    }
    if (!file_.spend(op.type.size() + layer.name.size())) return op;
    layer.macs = count_macs(op.type, layer.inputs, layer.outputs);
    return op;
  }

  std::vector<std::size_t> read_callees(Table op, const CallerSpec& spec) {
    const Table options = file_.child(op, spec.options);
    std::vector<std::int32_t> indices;
    if (spec.count == in_a_vector) indices = file_.integers(options, spec.first);
    for (unsigned i = 0; i != spec.count; ++i) {
      indices.push_back(file_.number<std::int32_t>(options, spec.first + i));
    }
    std::vector<std::size_t> callees;
    for (const std::int32_t index : indices) {
      if (!is_among(index, subgraph_count_, "subgraph")) break;
      callees.push_back(static_cast<std::size_t>(index));
    }
    return callees;
  }

  Flatbuffer file_;
  std::vector<std::string_view> types_;  // by op code
  std::vector<std::uint64_t> buffer_sizes_;
  std::size_t subgraph_count_ = 0;
};

}  // namespace
}  // namespace tflite_file

// A custom op and a delegate are printed by their names.
bool is_builtin_op(std::string_view type) {
  return type != "CUSTOM" && type != "DELEGATE" && is_one_of(type, tflite_file::builtin_names);
}

std::size_t max_callees(std::string_view type) {
  const tflite_file::CallerSpec* const spec = tflite_file::caller_spec(type);
  if (spec == nullptr) return 0;
  return spec->count == tflite_file::in_a_vector ? SIZE_MAX : spec->count;
}

OpTypes op_types_of(const Models& models) {
  OpTypes types;
  for (const Model& model : models) {
    for (const Model::Subgraph& subgraph : model.subgraphs) {
      for (const auto& entry : subgraph.types) types.insert(entry.first);
    }
  }
  types.erase("");
  return types;
}

OpTypes op_types_of_a_device(const Models& models) {
  using namespace tflite_file;
  OpTypes types = op_types_of(models);
  for (const std::string_view names : {builtin_names, custom_ops_of_tflite_micro}) {
    for (const std::string_view name : words_in(names)) {
      if (!is_one_of(name, plain_words)) types.insert(name);
    }
  }
  return types;
}

bool Model::is_named(std::string_view other) const {
  const auto stem_of = [](std::string_view path) {
    take_suffix(path, ".tflite");
    return longest_suffix(path, [](char c) { return c != '/' && c != '\\'; });
  };
  return stem_of(name) == stem_of(other);
}

std::string read_model(Bytes file, Model& model) {
  constexpr std::string_view identifier = "TFL3";  // after the four bytes of the root's offset
  if (file.size() < 8 || !std::equal(identifier.begin(), identifier.end(), file.begin() + 4)) {
    return "it is not a .tflite model, which has \"TFL3\" after its first four bytes";
  }
  return tflite_file::Reader(file).read(model);
}

}  // namespace profwire::tool
