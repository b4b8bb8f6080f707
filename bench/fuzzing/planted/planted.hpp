// What the harnesses in this folder share. Each holds several consumers with one bug apiece, and
// the environment variable BUG names the one to run. With BUG=none all of them run and none stops,
// which is how the rate of executions is measured.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace planted {

template <class Message>
struct Bug {
  std::string_view name;
  void (*consume)(const Message&);
};

inline const std::string_view chosen = std::getenv("BUG") != nullptr ? std::getenv("BUG") : "none";
inline const bool armed = chosen != "none";

inline void found() {
  if (!armed) return;
  static_cast<void>(std::fputs("PLANTED BUG\n", stderr));
  std::abort();
}

// Gives a condition a branch of its own, as it would have in code that does some work between two
// tests. The optimizer would otherwise join them, and leave the fuzzer no coverage to follow.
inline bool holds(bool condition) {
  static volatile int steps = 0;
  if (condition) steps = 1;
  return condition;
}

// Null for BUG=none.
template <class Message, std::size_t Count>
const Bug<Message>* find_bug(const Bug<Message> (&bugs)[Count]) {
  for (const Bug<Message>& bug : bugs) {
    if (bug.name == chosen) return &bug;
  }
  return nullptr;
}

template <class Message, std::size_t Count>
void run(const Bug<Message> (&bugs)[Count], const Message& message) {
  static const Bug<Message>* const only = find_bug(bugs);
  if (only != nullptr) return only->consume(message);
  for (const Bug<Message>& bug : bugs) bug.consume(message);
}

}  // namespace planted
