// What the harness macro's entry points do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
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

inline void complain(const char* what, Status status) {
  static_cast<void>(std::fprintf(stderr, "profwire: %s: %s", what, status.message()));
  if (const unsigned long number = status.field_number()) {
    static_cast<void>(std::fprintf(stderr, " in field %lu", number));
  }
  static_cast<void>(std::fputc('\n', stderr));
}

// For what a fuzzer may cause without end, but a harness that tests nothing would hide.
inline void complain_at_first(const char* what, Status status) {
  static int times_left = 10;
  if (times_left == 0) return;
  complain(what, status);
  if (--times_left == 0) {
    static_cast<void>(std::fputs("profwire: no more of these are shown\n", stderr));
  }
}

// A fix-up that breaks a rule of the schema is wrong for any input. One that makes a message too
// large or too deep may only have met one that was at the limit.
inline void report_unusable(Status status) {
  if (status.code() == StatusCode::missing_required || status.code() == StatusCode::invalid_utf8) {
    complain("fix_up left the message invalid", status);
    std::abort();
  }
  complain_at_first("gave up on a message that does not keep to the limits", status);
}

inline std::size_t size_for_fuzzer(const Result<std::size_t>& size) {
  if (!size.ok()) report_unusable(size.status());
  return *size;
}

inline namespace PROFWIRE_DETAIL_ENGINE {

template <class Message>
void run_body(Bytes input, void (*body)(const Message&), const fuzzing::Options<Message>& options) {
  DecodeOptions strict;
  strict.max_depth = options.max_depth;
  strict.copy_strings = true;  // within the input, ASan would see no read past a string's end
  GrowingArena arena;
  Message message;
  if (const Status status = profwire::decode(input, message, arena, strict); !status.ok()) {
    // libFuzzer starts with inputs of its own: an empty one, and a newline.
    if (input.size() > 1) complain_at_first("skipped an input that does not decode", status);
    return;
  }
  // Seed files, and a fuzzer's own mutations, have not been through it yet.
  if (options.fix_up != nullptr) {
    options.fix_up(message, arena);
    const Status status =
        profwire::encoded_size(message, mutation::encode_options(options)).status();
    if (!status.ok()) return report_unusable(status);
  }
  body(message);
}

template <class Message>
std::size_t mutate_for_libfuzzer(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                 unsigned seed, fuzzing::Options<Message> options) {
  // As a pointer, which is null when libFuzzer is not linked.
  if (options.byte_mutator == nullptr) options.byte_mutator = &LLVMFuzzerMutate;
  return size_for_fuzzer(fuzzing::mutate(data, size, max_size, seed, options));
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
      size = size_for_fuzzer(
          fuzzing::cross_over(data, size, other.data(), other.size(), data, room, seed, options));
    }
    for (std::size_t left = 1 + random.mostly_low(8); left != 0; --left) {
      size = size_for_fuzzer(fuzzing::mutate(data, size, room, random.bits(), options));
    }
    return size;
  }
};

}  // namespace PROFWIRE_DETAIL_ENGINE
}  // namespace profwire::detail::mutation
