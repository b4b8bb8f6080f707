// What the transcript says about memory.
#pragma once

#include <cstdint>
#include <iostream>

#include "heap.hpp"
#include "script.hpp"

namespace twin {

// Repeats `call` in silence, and prints whether the heap grows without bound. It is measured after
// 1, 2, 4 and more rounds, so that a buffer which doubles is seen to grow in each interval. The
// last round lies beyond the longest list here, whose spare room libprotobuf may fill first.
template <class Call>
void watch_loop_of(const Call& call) {
  std::cout.setstate(std::ios::failbit);
  call();
  bool grows = true;
  for (int rounds = 1; grows && rounds <= 256; rounds *= 2) {
    const std::int64_t before = heap::in_use;
    for (int i = 0; i < rounds; ++i) call();
    grows = heap::in_use > before;
  }
  std::cout.clear();
  say(grows ? "in a loop, this grows without bound" : "in a loop, this is bounded");
}

// Makes `call`, and then watches a loop of it.
template <class Call>
void watch(const Call& call) {
  call();
  watch_loop_of(call);
}

// Prints the bytes in use beyond `start`. The libraries differ in this, so compare.sh has a rule of
// its own for these lines.
inline void say_held_since(std::int64_t start) { say("held", heap::in_use - start); }

}  // namespace twin
