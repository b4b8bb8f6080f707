// Random messages for property tests.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fuzzing/detail/mutator.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

// Replaces `message` with a random one that is valid as mutate()'s output is. Sizes spread from
// empty up to `max_size`. The same arguments give the same one, unless options.byte_mutator is set.
//
// It fails with buffer_too_small or too_deep if the required fields do not fit within the limits,
// and as encode() does if a fix-up leaves the message invalid.
// Post: after a failure `message` is unchanged, and the arena has back what the call took.
template <class Message>
Status random_message(Message& message, GrowingArena& arena, std::size_t max_size,
                      std::uint64_t seed, const Options<Message>& options = {}) {
  const std::size_t mark = arena.used();
  Message made;
  const auto config = detail::mutation::config_with_fix_ups(options);
  const Status status = detail::mutation::make_random(config, &made, max_size, seed, arena);
  if (status.ok()) {
    message = std::move(made);
  } else {
    arena.rewind(mark);
  }
  return status;
}

// Does the same for a document's message. On success the document's old memory is freed.
template <class Message>
Status random_message(Document<Message>& document, std::size_t max_size, std::uint64_t seed,
                      const Options<Message>& options = {}) {
  Document<Message> next;
  const Status status = fuzzing::random_message(*next, next.arena(), max_size, seed, options);
  if (status.ok()) document = std::move(next);
  return status;
}

}  // namespace profwire::fuzzing
