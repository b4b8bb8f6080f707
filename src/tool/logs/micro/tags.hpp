// What an event's tag says about it. The interpreter's tags are op types; any other is the
// program's.
#pragma once

#include <string_view>

#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

// The name of the breakdown that holds the decompression events.
inline constexpr std::string_view decompressing_ops = "the ops that decompress";

// CONV_2D. A tag that only looks so may be a program's.
bool looks_like_an_op(std::string_view tag);
// One that TFLite Micro has a kernel for, which no program's own output is likely to name.
bool is_known_op(std::string_view tag);

bool has_a_known_op(const Events& events);

// The op alone, where words with a number stand before it: those are a prefix that no rule knows.
std::string_view without_numbered_words(std::string_view tag);

// An accelerator's op. Its compiler joins neighbouring ones, so no run has two in a row.
bool is_accelerator_op(std::string_view tag);

// WHILE, IF and CALL_ONCE.
bool calls_a_subgraph(std::string_view tag);
// A program's own event for a whole run, such as Invoke or Total, and not one such as
// pre_inference.
bool names_a_whole_run(std::string_view tag);
// An op that yields the boolean with which a loop's condition ends.
bool ends_a_condition(std::string_view tag);

// InitializeKeywordRunner and tflite::GetModel, as upstream's benchmarks have them.
bool names_set_up(std::string_view tag);
// Those, and any that speaks of init or set-up. A program may have such a step in each run.
bool may_name_set_up(std::string_view tag);
// LoadModel, CreateRunner. Such words are as common in the steps of a run.
bool may_name_preparation(std::string_view tag);
// DecompressToBufferWidth4_16, which a kernel records inside its op.
bool names_decompression(std::string_view tag);

}  // namespace profwire::tool::logs
