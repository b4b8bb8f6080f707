#include "tool/read/micro/tags.hpp"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <unordered_set>

#include "formats/common/characters.hpp"
#include "tool/common/strings.hpp"
#include "tool/read/console/lines.hpp"

namespace profwire::tool::logs {
namespace {

bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }

bool is_in_capitals(std::string_view tag) {
  const auto is_allowed = [](char c) { return is_capital(c) || detail::is_digit(c) || c == '_'; };
  return !tag.empty() && is_capital(tag.front()) && std::all_of(tag.begin(), tag.end(), is_allowed);
}

bool is_custom_op(std::string_view tag) {
  return is_accelerator_op(tag) || is_one_of(tag, "TFLite_Detection_PostProcess CIRCULAR_BUFFER");
}

std::unordered_set<std::string_view> words_of(std::string_view text) {
  std::unordered_set<std::string_view> words;
  while (!text.empty()) words.insert(take_until(text, ' '));
  return words;
}

bool mentions(std::string_view tag, std::initializer_list<std::string_view> words) {
  const std::string lower = in_lower_case(tag);
  return std::any_of(words.begin(), words.end(), [&](std::string_view word) {
    return contains(lower, word);
  });
}

}  // namespace

bool looks_like_an_op(std::string_view tag) {
  return is_known_op(tag) || (is_in_capitals(tag) && !may_name_set_up(tag));
}

bool is_known_op(std::string_view tag) {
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
  // A hash set, because this function is called several times for each event.
  static const std::unordered_set<std::string_view> set = words_of(builtins);
  return set.count(tag) != 0 || is_custom_op(tag);
}

bool has_a_known_op(const Events& events) {
  return std::any_of(events.begin(), events.end(), [](const Event& event) {
    return is_known_op(event.tag);
  });
}

std::string_view without_numbered_words(std::string_view tag) {
  const std::string_view last = last_word(tag);
  const bool has_a_number = tag.find_first_of("0123456789") < tag.size() - last.size();
  return has_a_number && is_known_op(last) ? last : tag;
}

bool is_accelerator_op(std::string_view tag) { return is_one_of(tag, "ethos-u edgetpu-custom-op"); }

bool calls_a_subgraph(std::string_view tag) {
  return tag == "WHILE" || tag == "IF" || tag == "CALL_ONCE";
}

bool names_a_whole_run(std::string_view tag) {
  // The tag is repeated in the name of each breakdown below it, so a huge one would multiply the
  // size of the profile.
  constexpr std::size_t longest = 80;
  if (tag.size() > longest || is_known_op(tag)) return false;
  if (is_one_of(in_lower_case(tag), "run loop model run_model runmodel")) return true;
  const bool is_beside_a_run = starts_with(in_lower_case(tag), "pre") ||
                               mentions(tag, {"_pre", " pre", "post", "before", "after"});
  return mentions(tag, {"invoke", "inference", "total"}) && !is_beside_a_run &&
         !may_name_set_up(tag);
}

bool ends_a_condition(std::string_view tag) {
  return is_one_of(tag,
                   "LESS LESS_EQUAL GREATER GREATER_EQUAL EQUAL NOT_EQUAL LOGICAL_AND LOGICAL_OR "
                   "LOGICAL_NOT REDUCE_ALL REDUCE_ANY");
}

bool names_set_up(std::string_view tag) {
  if (starts_with(tag, "tflite::")) return !contains(tag, "Invoke");
  return tag == "AllocateTensors" || (starts_with(tag, "Initialize") && ends_with(tag, "Runner"));
}

bool may_name_set_up(std::string_view tag) {
  const std::string lower = in_lower_case(tag);
  return names_set_up(tag) || starts_with(lower, "init") || ends_with(lower, "init") ||
         mentions(tag, {"initiali", "setup", "set_up", "set-up", "set up", "allocate", "boot"});
}

bool may_name_preparation(std::string_view tag) {
  return mentions(tag, {"create", "load", "prepare", "build", "make", "warm", "runner", "start"});
}

bool names_decompression(std::string_view tag) {
  if (!take_prefix(tag, "Decompress")) return false;
  return contains(tag, "Buffer") || tag.find_first_of("0123456789") != std::string_view::npos;
}

}  // namespace profwire::tool::logs
