// The last, optional argument of the fuzzing functions. Set members by name: later releases may add
// more.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/hosted/growing_arena.hpp>

namespace profwire::fuzzing {

template <class Message>
struct Options {
  // Counted as in DecodeOptions. The default is the most that libprotobuf reads.
  std::uint32_t max_depth = 100;
  // Also make up fields that the declaration does not know.
  bool unknown_fields = false;
  // Also put bytes that are not UTF-8 in proto2 strings, where decode() lets them through.
  bool raw_proto2_strings = false;
  // Restores the invariants of your own, as the last step. It may see a message more than once.
  void (*fix_up)(Message& message, GrowingArena& arena) = nullptr;
  // Shares the work of changing one string or number. Give LLVMFuzzerMutate, which knows the
  // dictionary and what the code under test compared its input with.
  std::size_t (*mutate_bytes)(std::uint8_t* data, std::size_t size, std::size_t max_size) = nullptr;
};

}  // namespace profwire::fuzzing
