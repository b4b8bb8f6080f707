// What the harness macro's entry points do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/fuzzing/mutate.hpp>

// Weak, so that a harness also links with a plain main() that replays files.
#if defined(__GNUC__) && defined(__ELF__)
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __attribute__((weak)) std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t,
                                                              std::size_t);
#else
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t, std::size_t);
#endif

namespace profwire::detail::mutation {

template <class Message>
int run_body(Bytes input, void (*body)(const Message&), const fuzzing::Options<Message>& options) {
  DecodeOptions strict;
  strict.max_depth = options.max_depth;
  strict.copy_strings = true;  // within the input, ASan would see no read past a string's end
  GrowingArena arena;
  Message message;
  if (!profwire::decode(input, message, arena, strict).ok()) return 0;
  // Seed files, and a fuzzer's own mutations, have not been through it yet.
  if (options.fix_up != nullptr) options.fix_up(message, arena);
  body(message);
  return 0;
}

template <class Message>
fuzzing::Options<Message> with_libfuzzer(fuzzing::Options<Message> options) {
  if (options.mutate_bytes == nullptr) options.mutate_bytes = LLVMFuzzerMutate;
  return options;
}

// The state of an AFL++ custom mutator, which must own the bytes that it returns.
struct AflMutator {
  Random random;
  std::vector<std::uint8_t> output;

  template <class Message>
  std::size_t next(Bytes input, Bytes other, std::size_t max_size, std::uint8_t** result,
                   const fuzzing::Options<Message>& options) {
    // AFL++ offers a megabyte from the start, and each mutation begins at a queued input, so
    // several are stacked here.
    const std::size_t room = max_size < input.size() + 1024 ? max_size : input.size() + 1024;
    output.assign(input.begin(), input.end());
    output.resize(input.size() + room + 1);
    std::uint8_t* const data = *result = output.data();
    std::size_t size = input.size();
    if (!other.empty() && random.one_in(8)) {
      const std::uint64_t seed = random.bits();
      size = fuzzing::cross_over(data, size, other.data(), other.size(), data, room, seed, options);
    }
    for (std::size_t left = 1 + random.mostly_low(8); left != 0; --left) {
      size = fuzzing::mutate(data, size, room, random.bits(), options);
    }
    return size;
  }
};

}  // namespace profwire::detail::mutation
