// Reduces a property test's counterexample to a small message that still fails the test.
#pragma once

#include <type_traits>
#include <utility>

#include <profwire/document.hpp>
#include <profwire/fuzzing/detail/shrinker.hpp>
#include <profwire/fuzzing/options.hpp>

namespace profwire::fuzzing {

// Replaces `message` with the smallest message that it finds for which `fails` is still true.
// `fails` is a callable bool(const Message&). If it is false for `message` itself, nothing changes.
// Every candidate is valid and has been through the fix-ups, and the same arguments give the same
// result. It stops where no single step helps, and each step costs a copy of the whole.
//
// It fails as encode() does if `message` is invalid or deeper than options.max_depth.
// Post: after a failure `message` is unchanged.
template <class Message, class Predicate>
Status shrink(Message& message, GrowingArena& arena, Predicate fails,
              const Options<Message>& options = {}) {
  static_assert(std::is_invocable_r_v<bool, Predicate&, const Message&>,
                "shrink takes a callable bool(const Message&) that is true for a counterexample");
  const auto config = detail::mutation::config_with_fix_ups(options);
  detail::mutation::Shrinker shrinker(config, [&](const void* candidate) {
    return static_cast<bool>(fails(*static_cast<const Message*>(candidate)));
  });
  const Result<void*> found = shrinker.run(&message, arena);
  if (*found != nullptr) message = std::move(*static_cast<Message*>(*found));
  return found.status();
}

// Does the same for a document's message, with the document's arena.
template <class Message, class Predicate>
Status shrink(Document<Message>& document, Predicate fails, const Options<Message>& options = {}) {
  return fuzzing::shrink(*document, document.arena(), std::move(fails), options);
}

}  // namespace profwire::fuzzing
