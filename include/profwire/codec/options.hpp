// The last, optional argument of the codec's functions. Set members by name: later releases may add
// more.
#pragma once

#include <profwire/values/optional.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>
#include <profwire/wire/format.hpp>

namespace profwire {

// Everywhere, max_depth is how many levels may lie below the message itself. Each submessage and
// map entry is a level, and in decoding so is each unknown group.

struct DecodeOptions {
  std::uint32_t max_depth = default_max_depth;
  // Bytes that the call may take from the arena. When unset, 64 MiB + 64 times the input's size.
  Optional<std::size_t> max_memory;
  // Accept a message that lacks required fields.
  bool allow_partial = false;
  // Copy strings into the arena, so that the input can be reused at once.
  bool copy_strings = false;
};

struct EncodeOptions {
  std::uint32_t max_depth = default_max_depth;
  // Write a message that lacks required fields.
  bool allow_partial = false;
  // Write maps in key order, as libprotobuf's deterministic mode does, and not in their own.
  bool sort_maps = false;
};

// For equal, merge, clone and check_required.
struct WalkOptions {
  std::uint32_t max_depth = default_max_depth;
};

namespace detail {

constexpr std::size_t memory_budget(Optional<std::size_t> max_memory, std::size_t input_size) {
  constexpr std::size_t base = std::size_t{64} << 20U;
  constexpr std::size_t per_byte = 64;
  const bool fits = input_size <= (SIZE_MAX - base) / per_byte;
  return max_memory.value_or(fits ? base + per_byte * input_size : SIZE_MAX);
}

// How much of a buffer encode() may use, to stay within the format's limit on size.
constexpr std::size_t usable_room(MutableBytes output) {
  return output.size() < max_message_size ? output.size() : max_message_size;
}

// Turns buffer_too_small into too_large if the buffer already had the format's greatest size, so
// that a caller does not try again with a larger one.
constexpr Status encode_failure(Status failure, std::size_t room) {
  const bool too_large = failure.code() == StatusCode::buffer_too_small && room == max_message_size;
  return too_large ? Status(StatusCode::too_large) : failure;
}

}  // namespace detail
}  // namespace profwire
