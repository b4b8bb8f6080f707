// Classifies an event by its tag. The interpreter's tags are op types, such as CONV_2D. Any other
// is a user tag, which the program chose. A function that starts with `may_` is weak evidence,
// which its caller combines with the event's place in the log.
#pragma once

#include <string_view>

#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

// The name of the breakdown that holds the decompression events.
inline constexpr std::string_view decompressing_ops = "the ops that decompress";

// Whether the tag is a known op, or is in capitals like one and does not suggest set-up. So it is
// true for a custom MY_OP, but also for a program's SILENCE.
bool looks_like_an_op(std::string_view tag);
// Whether TFLite Micro has a kernel of this name, which other output is unlikely to use.
bool is_known_op(std::string_view tag);

bool has_a_known_op(const Events& events);

// Turns `cpu0 task3 CONV_2D` into `CONV_2D`. Words with a number in them before a known op are a
// prefix that without_prefix() did not recognise. Any other tag is returned unchanged.
std::string_view without_numbered_words(std::string_view tag);

// Whether the op runs a whole graph on an accelerator, as `ethos-u` does. The accelerator's
// compiler merges neighbouring ones, so two in a row are two runs.
bool is_accelerator_op(std::string_view tag);

// WHILE, IF and CALL_ONCE.
bool calls_a_subgraph(std::string_view tag);
// Whether it is a user tag for a whole run, such as `Invoke` or `Total`. A step beside the run,
// such as `pre_inference`, is not.
bool names_a_whole_run(std::string_view tag);
// Whether the op yields a boolean, as the last op of a loop's condition does.
bool ends_a_condition(std::string_view tag);

// Whether it is a set-up tag of upstream's benchmarks, such as `InitializeKeywordRunner` or
// `tflite::GetModel`.
bool names_set_up(std::string_view tag);
// Also true for any tag that mentions initialization or set-up. Such a tag may still be a step of
// each run, like `init_frame`.
bool may_name_set_up(std::string_view tag);
// True for tags such as `LoadModel` and `CreateRunner`. This is weaker still, since such words are
// as common in the steps of a run.
bool may_name_preparation(std::string_view tag);
// True for tags such as `DecompressToBufferWidth4_16`, which a kernel records inside its op.
bool names_decompression(std::string_view tag);

}  // namespace profwire::tool::logs
