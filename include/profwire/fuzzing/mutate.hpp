// Mutation and cross-over of encoded messages, with the parameters of libFuzzer's custom hooks.
//
// The input may be any bytes: of a faulty one, the top-level fields before the fault are kept. The
// output is a valid message that has been through options.fix_up, and is the same for the same
// arguments. They fail as random_message() does, and then write nothing. The size under `*` is then
// 0, which is what a hook returns to give up.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/fuzzing/detail/draft.hpp>
#include <profwire/fuzzing/detail/edits.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

inline namespace PROFWIRE_DETAIL_ENGINE {

// Changes the `size` bytes at `data` in place, and returns their new size, at most `max_size`.
// Pre: `data` has room for `max_size` bytes.
template <class Message, class Byte>
Result<std::size_t> mutate(Byte* data, std::size_t size, std::size_t max_size, std::uint64_t seed,
                           const Options<Message>& options = {}) {
  const Bytes input(data, size);
  GrowingArena arena;
  detail::mutation::Draft<Message> draft(seed, max_size, arena, options);
  draft.salvage(input);
  // A fuzzer minimizes a crash by asking for a byte less each time, so cuts of every size speed it
  // up.
  if (size > max_size) {
    draft.generator.thin_out(draft.root(), 2 + draft.generator.random.mostly_low(size));
  }
  std::vector<std::uint8_t> result;
  // An edit may change nothing, or be undone by the fix-up or for lack of room.
  for (int attempts = 8; attempts != 0; --attempts) {
    detail::mutation::Edit(draft.root(), draft.generator).mutate();
    if (const Status status = draft.finish_as(result); !status.ok()) return status;
    if (!std::equal(result.begin(), result.end(), input.begin(), input.end())) break;
  }
  std::copy(result.begin(), result.end(), MutableBytes(data, max_size).begin());
  return result.size();
}

// Writes the first message with parts of the second to `out`, which may be either of them, and
// returns its size, at most `max_size`.
template <class Message, class Byte>
Result<std::size_t> cross_over(const Byte* first, std::size_t first_size, const Byte* second,
                               std::size_t second_size, Byte* out, std::size_t max_size,
                               std::uint64_t seed, const Options<Message>& options = {}) {
  GrowingArena arena;
  detail::mutation::Draft<Message> draft(seed, max_size, arena, options);
  detail::mutation::Draft<Message> donor(~seed, max_size, arena, options);
  draft.salvage(Bytes(first, first_size));
  donor.salvage(Bytes(second, second_size));
  const detail::mutation::Survey parts(donor.root());
  for (std::size_t grafts = 1 + draft.generator.random.mostly_low(4); grafts != 0; --grafts) {
    detail::mutation::Edit(draft.root(), draft.generator).graft_from(parts);
    draft.generator.repair(draft.root());
  }
  std::vector<std::uint8_t> result;
  if (const Status status = draft.finish_as(result); !status.ok()) return status;
  std::copy(result.begin(), result.end(), MutableBytes(out, max_size).begin());
  return result.size();
}

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::fuzzing
