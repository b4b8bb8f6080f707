// The last, optional argument of the fuzzing functions. Set members by name: later releases may add
// more.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include <profwire/hosted/growing_arena.hpp>

namespace profwire::fuzzing {

template <class Message>
struct Options {
  // Counted as in DecodeOptions. The default is the most that libprotobuf reads. A harness skips a
  // deeper input.
  std::uint32_t max_depth = 100;
  // Also make up fields that the declaration does not know. Those of an input are kept either way.
  bool add_unknown_fields = false;
  // Also put bytes that are not UTF-8 in proto2 strings, where decode() lets them through.
  bool raw_proto2_strings = false;
  // Restores the invariants of your own, as the last step. It must leave the message valid, and
  // change nothing when it sees its own result again.
  std::function<void(Message& message, GrowingArena& arena)> fix_up;
  // Shares the work of changing one string or number. Give LLVMFuzzerMutate, which knows the
  // dictionary and what the code under test compared its input with.
  std::function<std::size_t(std::uint8_t* data, std::size_t size, std::size_t max_size)>
      byte_mutator;
};

}  // namespace profwire::fuzzing
