#include "tool/read/micro/tags.hpp"

#include <algorithm>
#include <string>

#include <profwire/wire/utf8.hpp>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/prefix.hpp"

namespace profwire::tool::micro {

Tags::Tags(const Models& models) {
  constexpr std::string_view builtins =
      "ABS ADD ADD_N ARG_MAX ARG_MIN ASSIGN_VARIABLE AVERAGE_POOL_2D BATCH_MATMUL "
      "BATCH_TO_SPACE_ND BROADCAST_ARGS BROADCAST_TO CALL_ONCE CAST CEIL CONCATENATION CONV_2D COS "
      "CUMSUM DEPTHWISE_CONV_2D DEPTH_TO_SPACE DEQUANTIZE DIV DYNAMIC_UPDATE_SLICE ELU "
      "EMBEDDING_LOOKUP EQUAL EXP EXPAND_DIMS FILL FLOOR FLOOR_DIV FLOOR_MOD FULLY_CONNECTED "
      "GATHER GATHER_ND GREATER GREATER_EQUAL HARD_SWISH IF L2_NORMALIZATION L2_POOL_2D LEAKY_RELU "
      "LESS LESS_EQUAL LOG LOGICAL_AND LOGICAL_NOT LOGICAL_OR LOGISTIC LOG_SOFTMAX MAXIMUM "
      "MAX_POOL_2D MEAN MINIMUM MIRROR_PAD MUL NEG NOT_EQUAL PACK PAD PADV2 PRELU QUANTIZE "
      "READ_VARIABLE REDUCE_ALL REDUCE_MAX REDUCE_MIN RELU RELU6 RESHAPE RESIZE_BILINEAR "
      "RESIZE_NEAREST_NEIGHBOR REVERSE_V2 ROUND RSQRT SELECT_V2 SHAPE SIN SLICE SOFTMAX "
      "SPACE_TO_BATCH_ND SPACE_TO_DEPTH SPLIT SPLIT_V SQRT SQUARE SQUARED_DIFFERENCE SQUEEZE "
      "STRIDED_SLICE SUB SUM SVDF TANH TRANSPOSE TRANSPOSE_CONV UNIDIRECTIONAL_SEQUENCE_LSTM "
      "UNPACK VAR_HANDLE WHILE ZEROS_LIKE";
  for (std::string_view kernels : {builtins, custom_ops_of_tflite_micro}) {
    while (!kernels.empty()) is_op_[take_until(kernels, ' ')] = true;
  }
  // No console prints a longer name, and a model may give a huge one to each of many ops.
  constexpr std::size_t longest_type = 256;
  for (const Model& model : models) {
    for (const Model::Subgraph& subgraph : model.subgraphs) {
      for (const Model::Op& op : subgraph.ops) {
        if (!op.type.empty() && op.type.size() <= longest_type) is_op_[op.type] = true;
      }
    }
  }
}

bool Tags::is_op(std::string_view tag) const {
  const auto found = is_op_.find(tag);
  return found != is_op_.end() && found->second;
}

std::string_view Tags::after_prefix(std::string_view text) const {
  if (const std::string_view word = last_word(trimmed(text)); is_op(word)) return word;
  const std::string_view tag = without_prefix(text);
  if (is_op(tag)) return tag;
  // A reset leaves such bytes at the start of a line. Any others may be letters of Latin-1.
  text.remove_prefix(std::min(text.find_first_not_of({"\0\xFE\xFF", 3}), text.size()));
  return is_valid_utf8(text) && has_a_letter(tag) ? tag : "";
}

void Tags::name(Event& event, std::string_view tag) {
  auto found = is_op_.find(tag);
  if (found == is_op_.end()) found = is_op_.emplace(texts_.keep(std::string(tag)), false).first;
  event.tag = found->first;
  event.is_op = found->second;
}

bool names_invoke(std::string_view tag) {
  take_suffix(tag, "()");
  return !contains(tag, " ") &&
         is_one_of(longest_suffix(tag, detail::is_word_character), "Invoke invoke INVOKE");
}

bool names_set_up(std::string_view tag) {
  if (starts_with(tag, "tflite::")) return !contains(tag, "Invoke");
  return tag == "AllocateTensors" || (starts_with(tag, "Initialize") && ends_with(tag, "Runner"));
}

bool names_decompression(std::string_view tag) {
  return starts_with(tag, "DecompressToBuffer") ||
         (starts_with(tag, "Decompress") && ends_with(tag, "_Xtensa"));
}

}  // namespace profwire::tool::micro
