// Mutation and cross-over of encoded messages, with the parameters of libFuzzer's custom hooks.
//
// The input may be any bytes: of a faulty one, the top-level fields before the fault are kept. The
// output is a valid message that has been through the fix-ups, and is the same for the same
// arguments. They fail as random_message() does, and then write nothing. The size under `*` is then
// 0, which is what a hook returns to give up.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/codec/decode.hpp>
#include <profwire/codec/encode.hpp>
#include <profwire/fuzzing/detail/mutator.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

// Changes the `size` bytes at `data` in place, and returns their new size, at most `max_size`.
// Pre: `data` has room for `max_size` bytes.
template <class Message, class Byte>
Result<std::size_t> mutate(Byte* data, std::size_t size, std::size_t max_size, std::uint64_t seed,
                           const Options<Message>& options = {}) {
  GrowingArena arena;
  const detail::mutation::Rules rules(options);
  return detail::mutation::mutate(rules, {data, size}, {data, max_size}, seed, arena);
}

// Writes the first message with parts of the second to `out`, which may be either of them, and
// returns its size, at most `max_size`.
template <class Message, class Byte>
Result<std::size_t> cross_over(const Byte* first, std::size_t first_size, const Byte* second,
                               std::size_t second_size, Byte* out, std::size_t max_size,
                               std::uint64_t seed, const Options<Message>& options = {}) {
  GrowingArena arena;
  return detail::mutation::cross_over(detail::mutation::Rules(options),
                                      {first, first_size},
                                      {second, second_size},
                                      {out, max_size},
                                      seed,
                                      arena);
}

}  // namespace profwire::fuzzing
