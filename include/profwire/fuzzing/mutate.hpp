// Mutation and cross-over of encoded messages, in the shapes of libFuzzer's custom hooks.
//
// The input may be any bytes: of a faulty one, the top-level fields before the fault are kept. The
// output is a valid message that has been through options.fix_up, and is the same for the same
// arguments. Where no such message fits, nothing is written and 0 is returned.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/fuzzing/detail/draft.hpp>
#include <profwire/fuzzing/detail/edits.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

// Changes the `size` bytes at `data` in place, and returns their new size, at most `max_size`.
template <class Message>
std::size_t mutate(std::uint8_t* data, std::size_t size, std::size_t max_size, std::uint64_t seed,
                   const Options<Message>& options = {}) {
  GrowingArena arena;
  detail::mutation::Draft<Message> draft(seed, max_size, arena, options);
  draft.salvage(Bytes(data, size));
  std::vector<std::uint8_t> result;
  // An edit may change nothing, or be undone by the fix-up or for lack of room.
  for (int attempts = 8; attempts != 0; --attempts) {
    detail::mutation::Edit(draft.root(), draft.generator).mutate();
    const Result<std::size_t> needed = draft.finish();
    if (!needed.ok()) return 0;
    result.resize(*needed);
    draft.write(result.data(), result.size());
    if (!std::equal(result.begin(), result.end(), data, data + size)) break;
  }
  std::copy(result.begin(), result.end(), data);
  return result.size();
}

// Writes the first message with parts of the second to `out`, which may be either of them, and
// returns its size, at most `max_size`.
template <class Message>
std::size_t cross_over(const std::uint8_t* first, std::size_t first_size,
                       const std::uint8_t* second, std::size_t second_size, std::uint8_t* out,
                       std::size_t max_size, std::uint64_t seed,
                       const Options<Message>& options = {}) {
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
  const Result<std::size_t> needed = draft.finish();
  return needed.ok() ? draft.write(out, *needed) : 0;
}

}  // namespace profwire::fuzzing
