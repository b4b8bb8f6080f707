// Mutation and cross-over of encoded messages, as pure functions. For libFuzzer's hooks, see
// harness.hpp.
//
// An input may be any bytes. If it is malformed, its top-level fields before the fault are kept,
// and if it is too large it is thinned out. The output has been through the fix-ups, and is valid:
// it has its required fields, UTF-8 strings, unique keys, one case in each oneof and listed numbers
// in closed enums. Within a release, the same arguments give the same output, unless
// options.byte_mutator is set.
//
// Both functions fail for the same reasons as random_message(), and then write nothing. `*result`
// is then 0.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/encode.hpp>
#include <profwire/fuzzing/detail/mutator.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

// Mutates the message in the `size` bytes at `data`, in place. Returns its new size, which is at
// most `max_size`. Pre: `data` has room for `max_size` bytes.
template <class Message, class Byte>
Result<std::size_t> mutate(Byte* data, std::size_t size, std::size_t max_size, std::uint64_t seed,
                           const Options<Message>& options = {}) {
  GrowingArena arena;
  const auto config = detail::mutation::config_with_fix_ups(options);
  const auto made = detail::mutation::mutate(config, {data, size}, max_size, seed, arena);
  return detail::mutation::copy_out(made, data);
}

// Writes the first message to `out`, with a few values of the second copied into it. Returns the
// size written, which is at most `max_size`. `out` may be either input. Pre: `out` has room for
// `max_size` bytes.
template <class Message, class Byte>
Result<std::size_t> cross_over(const Byte* first, std::size_t first_size, const Byte* second,
                               std::size_t second_size, Byte* out, std::size_t max_size,
                               std::uint64_t seed, const Options<Message>& options = {}) {
  GrowingArena arena;
  const auto config = detail::mutation::config_with_fix_ups(options);
  const Bytes donor(second, second_size);
  const auto made =
      detail::mutation::cross_over(config, {first, first_size}, donor, max_size, seed, arena);
  return detail::mutation::copy_out(made, out);
}

}  // namespace profwire::fuzzing
