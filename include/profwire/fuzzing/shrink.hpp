// Cuts a property test's counterexample down to what matters.
#pragma once

#include <string>
#include <type_traits>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fuzzing/detail/shrinker.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

// Replaces `message` with the smallest that it finds for which `fails`, a callable bool(const
// Message&), is still true. It tries only valid messages that have been through the fix-ups, and
// gives the same result for the same arguments. A message for which `fails` is false is left as it
// is. It fails as encode() does for one that is invalid, or deeper than options.max_depth.
// Post: after a failure it is as it was.
template <class Message, class Predicate>
Status shrink(Message& message, GrowingArena& arena, Predicate fails,
              const Options<Message>& options = {}) {
  static_assert(std::is_invocable_r_v<bool, Predicate&, const Message&>,
                "shrink takes a callable bool(const Message&) that is true for a counterexample");
  const detail::mutation::Rules rules(options);
  detail::mutation::Shrinker shrinker(rules, [&](const void* candidate) {
    return static_cast<bool>(fails(*static_cast<const Message*>(candidate)));
  });
  Message smallest;
  const Result<bool> found = shrinker.run(&message, &smallest, arena);
  if (*found) message = std::move(smallest);
  return found.status();
}

// The same in a document.
template <class Message, class Predicate>
Status shrink(Document<Message>& document, Predicate fails, const Options<Message>& options = {}) {
  return fuzzing::shrink(*document, document.arena(), std::move(fails), options);
}

}  // namespace profwire::fuzzing
