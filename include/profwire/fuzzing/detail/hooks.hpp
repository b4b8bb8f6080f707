// What the harness macro's entry points do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/crash_report.hpp>
#include <profwire/fuzzing/detail/mutator.hpp>

// Weak, so that a harness also links with a plain main() that replays files.
#if defined(__GNUC__) && defined(__ELF__)
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __attribute__((weak)) std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t,
                                                              std::size_t);
#else
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t, std::size_t);
#endif

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Whether an environment variable is set, and is not empty or 0.
inline bool is_switched_on(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' && *value != '0';
}

inline void complain(const char* what, Status status) {
  static_cast<void>(std::fprintf(stderr, "profwire: %s: %s", what, status.message()));
  if (const unsigned long number = status.field_number()) {
    static_cast<void>(std::fprintf(stderr, " in field %lu", number));
  }
  if (status.code() == StatusCode::too_deep) {
    static_cast<void>(
        std::fputs("; raise max_depth in the fuzzing::Options of PROFWIRE_FUZZ_WITH_OPTIONS",
                   stderr));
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

inline void stop_if_strict(Status status) {
  if (!is_switched_on("PROFWIRE_FUZZ_STRICT")) return;
  complain("PROFWIRE_FUZZ_STRICT is set, and this input cannot be run", status);
  std::abort();
}

// The first input, if it is empty: libFuzzer runs that before any corpus.
inline bool is_libfuzzers_own(Bytes input) {
  static bool is_first = true;
  return take(is_first) && input.empty();
}

// The user's seeds are the inputs that run before the first mutation.
struct Seeds {
  static inline std::size_t largest = 0;
  static inline bool mutation_has_begun = false;
};

// FNV-1a. A replay gives the fix-ups the seed that they had when the input was found.
inline std::uint64_t seed_of(Bytes input) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const std::uint8_t byte : input) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

// False if the input is to be skipped.
inline bool prepare(const Rules& rules, Bytes input, const Node& root, GrowingArena& arena) {
  const bool is_users = !is_libfuzzers_own(input);
  if (!Seeds::mutation_has_begun && input.size() > Seeds::largest) Seeds::largest = input.size();
  DecodeOptions how;
  how.max_depth = rules.max_depth;
  how.copy_strings = true;  // within the input, ASan would see no read past a string's end
  if (const Status status = rules.decode(input, root.message, arena, how); !status.ok()) {
    if (is_users) stop_if_strict(status);
    // With no corpus, libFuzzer also runs a newline.
    if (input.size() > 1) complain_at_first("skipped an input that does not decode", status);
    return false;
  }
  if (!rules.has_fix_up()) return true;
  // Seed files, and a fuzzer's own mutations, have not been through them yet.
  fix_up(rules, root, arena, seed_of(input));
  const Status status = rules.encoded_size(root).status();
  if (!status.ok()) {
    if (is_users) stop_if_strict(status);
    report_unusable(status);
  }
  return status.ok();
}

template <class Message>
void run_body(Bytes input, void (*body)(const Message&), const fuzzing::Options<Message>& options) {
  static const bool prints_each = is_switched_on("PROFWIRE_FUZZ_PRINT");
  const Rules rules(options);
  GrowingArena arena;
  Message message;
  const Node root = rules.root_of(&message);
  if (!prepare(rules, input, root, arena)) return;
  if (prints_each) {
    print_message(root, SIZE_MAX);
    return body(message);
  }
  const CrashReport report(root);
  body(message);
}

template <class Message>
using GetOptions = fuzzing::Options<Message> (*)();

// The mutator's working room. It is kept from one mutation to the next, as ASan's heap is slow.
inline GrowingArena& working_room() {
  static thread_local GrowingArena arena;
  arena.reset();
  return arena;
}

template <class Message>
std::size_t mutate_for_libfuzzer(Bytes input, MutableBytes output, unsigned seed,
                                 GetOptions<Message> get_options) {
  const fuzzing::Options<Message> options = get_options();
  Rules rules(options);
  rules.fuzzers_byte_mutator = &LLVMFuzzerMutate;  // null when libFuzzer is not linked
  Seeds::mutation_has_begun = true;
  // A fuzzer keeps a long input for each loop that it has run often, and would then spend most of
  // its time on those. Cut down, they are quick to run and an edit more often hits what matters.
  // But what may be one of the user's seeds must stay whole.
  return size_for_fuzzer(mutate(rules, input, output, seed, working_room(), 2 * Seeds::largest));
}

// libFuzzer asks for a cross-over as often as for a mutation, which finds far more. So most of
// those are mutations too.
template <class Message>
std::size_t cross_over_for_libfuzzer(Bytes first, Bytes second, MutableBytes output, unsigned seed,
                                     GetOptions<Message> get_options) {
  if (!Random(~std::uint64_t{seed}).one_in(8)) {
    return mutate_for_libfuzzer(first, output, seed, get_options);
  }
  return size_for_fuzzer(
      cross_over(Rules(get_options()), first, second, output, seed, working_room()));
}

// The state of an AFL++ custom mutator, which must own the bytes that it returns.
struct AflMutator {
  Random random;
  std::vector<std::uint8_t> output;

  std::size_t next(Bytes input, Bytes other, std::size_t max_size, std::uint8_t** result,
                   const Rules& rules) {
    // AFL++ offers a megabyte from the start, and each mutation begins at a queued input, so
    // several are stacked here.
    output.resize(max_size < input.size() + 1024 ? max_size + 1 : input.size() + 1025);
    const MutableBytes room(*result = output.data(), output.size() - 1);
    if (!other.empty() && random.one_in(8)) {
      const std::uint64_t seed = random.bits();
      input = {room.data(),
               size_for_fuzzer(cross_over(rules, input, other, room, seed, working_room()))};
    }
    for (std::size_t left = 1 + random.mostly_low(8); left != 0; --left) {
      const std::uint64_t seed = random.bits();
      input = {room.data(), size_for_fuzzer(mutate(rules, input, room, seed, working_room()))};
    }
    return input.size();
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
