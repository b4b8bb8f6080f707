// Random messages for property tests.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fuzzing/detail/mutator.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

// Replaces `message` with a valid one that encodes to at most `max_size` bytes, the same for the
// same arguments. It fails with buffer_too_small or too_deep if the required fields do not fit, and
// as encode() does if a fix-up spoils the message. Post: after a failure it is as it was.
template <class Message>
Status random_message(Message& message, GrowingArena& arena, std::size_t max_size,
                      std::uint64_t seed, const Options<Message>& options = {}) {
  const std::size_t mark = arena.used();
  Message made;
  const Status status =
      detail::mutation::make_random(detail::mutation::Rules(options), &made, max_size, seed, arena);
  if (status.ok()) {
    message = std::move(made);
  } else {
    arena.rewind(mark);
  }
  return status;
}

// The same in a document, whose old memory is freed.
template <class Message>
Status random_message(Document<Message>& document, std::size_t max_size, std::uint64_t seed,
                      const Options<Message>& options = {}) {
  Document<Message> next;
  const Status status = fuzzing::random_message(*next, next.arena(), max_size, seed, options);
  if (status.ok()) document = std::move(next);
  return status;
}

}  // namespace profwire::fuzzing
