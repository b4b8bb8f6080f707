// Random messages for property tests.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fuzzing/detail/draft.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

inline namespace PROFWIRE_DETAIL_ENGINE {

// Replaces `message` with a valid one that encodes to at most `max_size` bytes, the same for the
// same arguments. It fails with buffer_too_small or too_deep if the required fields do not fit, and
// as encode() does if options.fix_up spoils the message. Post: after a failure it is as it was.
template <class Message>
Status random_message(Message& message, GrowingArena& arena, std::size_t max_size,
                      std::uint64_t seed, const Options<Message>& options = {}) {
  constexpr std::size_t typical_value_size = 4;
  const std::size_t room = max_size < max_message_size ? max_size : max_message_size;
  const std::size_t mark = arena.used();
  detail::mutation::Draft<Message> draft(seed, room, arena, options);
  detail::mutation::Random& random = draft.generator.random;
  const std::size_t most = room / typical_value_size + 2;
  draft.generator.fill(draft.root(),
                       random.one_in(4) ? random.mostly_low(most) : random.below(most));
  const Status status = draft.finish().status();
  if (status.ok()) {
    message = std::move(draft.message);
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

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::fuzzing
