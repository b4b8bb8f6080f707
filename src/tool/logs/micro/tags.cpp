#include "tool/logs/micro/tags.hpp"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"

namespace profwire::tool::logs {
namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

bool mentions(std::string_view tag, std::initializer_list<std::string_view> words) {
  const std::string lower = in_lower_case(tag);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return contains(lower, word);
  });
}

}  // namespace

bool looks_like_an_op(std::string_view tag) {
  return !tag.empty() && is_capital(tag.front()) && std::all_of(tag.begin(), tag.end(), [](char c) {
    return is_capital(c) || detail::is_digit(c) || c == '_';
  });
}

bool is_common_op(std::string_view tag) {
  constexpr std::string_view ops =
      "CONV_2D DEPTHWISE_CONV_2D FULLY_CONNECTED SOFTMAX RESHAPE AVERAGE_POOL_2D MAX_POOL_2D ADD "
      "MUL "
      "SUB QUANTIZE DEQUANTIZE CONCATENATION PAD MEAN LOGISTIC TANH RELU RELU6 LEAKY_RELU PRELU "
      "HARD_SWISH SVDF TRANSPOSE TRANSPOSE_CONV STRIDED_SLICE SLICE SPLIT SPLIT_V PACK UNPACK "
      "EXPAND_DIMS SQUEEZE ARG_MAX REDUCE_MAX BATCH_MATMUL RESIZE_BILINEAR RESIZE_NEAREST_NEIGHBOR "
      "UNIDIRECTIONAL_SEQUENCE_LSTM VAR_HANDLE READ_VARIABLE ASSIGN_VARIABLE WHILE IF CALL_ONCE";
  return looks_like_an_op(tag) && is_one_of(tag, ops);
}

bool calls_a_subgraph(std::string_view tag) {
  return tag == "WHILE" || tag == "IF" || tag == "CALL_ONCE";
}

bool names_a_whole_run(std::string_view tag) {
  // A caller's tag is repeated in the name of each breakdown below it, so it may not be huge.
  constexpr std::size_t longest = 80;
  return tag.size() <= longest && mentions(tag, {"invoke", "inference", "total"}) &&
         !names_set_up(tag);
}

bool ends_a_condition(std::string_view tag) {
  return is_one_of(tag,
                   "LESS LESS_EQUAL GREATER GREATER_EQUAL EQUAL NOT_EQUAL LOGICAL_AND LOGICAL_OR "
                   "LOGICAL_NOT REDUCE_ALL REDUCE_ANY");
}

bool names_set_up(std::string_view tag) {
  if (starts_with(tag, "tflite::")) return !contains(tag, "Invoke");
  const std::string lower = in_lower_case(tag);
  return starts_with(lower, "init") || ends_with(lower, "init") ||
         mentions(tag,
                  {"initiali",
                   "setup",
                   "set_up",
                   "set-up",
                   "set up",
                   "allocatetensors",
                   "allocate_tensors"});
}

bool names_decompression(std::string_view tag) {
  return take_prefix(tag, "Decompress") &&
         (starts_with(tag, "ToBuffer") || contains(tag, "BitTable"));
}

}  // namespace profwire::tool::logs
