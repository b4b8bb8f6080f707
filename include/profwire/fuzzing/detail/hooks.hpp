// The implementation of the entry points that PROFWIRE_FUZZ defines for libFuzzer and AFL++:
// running the harness's body on an input, mutation, and cross-over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/crash_report.hpp>
#include <profwire/fuzzing/detail/harness_errors.hpp>
#include <profwire/fuzzing/detail/mutator.hpp>

// The declaration is weak, so that a harness also links without libFuzzer, with a plain main() that
// replays files.
#if PROFWIRE_DETAIL_BUILTINS && defined(__ELF__)
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" __attribute__((weak)) std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t,
                                                              std::size_t);
#else
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t*, std::size_t, std::size_t);
#endif

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Whether this is the empty input that libFuzzer runs before any corpus. Call it once for each
// input.
inline bool is_startup_input(Bytes input) {
  static bool is_first = true;
  return take(is_first) && input.empty();
}

// Tracks the size of the largest file in the user's seed corpus, which is taken to be the inputs
// that run before the first mutation.
struct SeedCorpus {
  static inline std::size_t largest_size = 0;
  static inline bool mutation_has_begun = false;
};

// The random seed for an input's fix-ups. It is a hash (FNV-1a) of the input, so that a replay
// gives the fix-ups the same random numbers.
inline std::uint64_t fix_up_seed(Bytes input) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const std::uint8_t byte : input) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

// Decodes `input` into `root` and runs the fix-ups. Returns false if the input must be skipped.
inline bool prepare_input(const Config& config, Bytes input, const TreeNode& root,
                          GrowingArena& arena) {
  const bool is_from_user = !is_startup_input(input);
  if (!SeedCorpus::mutation_has_begun && input.size() > SeedCorpus::largest_size)
    SeedCorpus::largest_size = input.size();
  DecodeOptions decode_options;
  decode_options.max_depth = config.max_depth;
  // ASan would not see a read past the end of a string that points into the input.
  decode_options.copy_strings = true;
  if (const Status status = config.decode(input, root.message, arena, decode_options);
      !status.ok()) {
    if (is_from_user) abort_if_strict(status);
    // With no corpus, libFuzzer also runs a single newline, which is not worth a warning.
    if (input.size() > 1) print_error_rate_limited("skipped an input that does not decode", status);
    return false;
  }
  if (!config.has_fix_up) return true;
  // Seed files, and inputs from the fuzzer's own byte mutator, have not been fixed up yet.
  fix_up(config, root, arena, fix_up_seed(input));
  const Status status = config.encoded_size(root).status();
  if (!status.ok()) {
    if (is_from_user) abort_if_strict(status);
    report_unusable(status);
  }
  return status.ok();
}

template <class Message>
void run_body(Bytes input, void (*body)(const Message&), const fuzzing::Options<Message>& options) {
  static const bool prints_each = is_switched_on("PROFWIRE_FUZZ_PRINT");
  const Config config(options);
  GrowingArena arena;
  Message message;
  const TreeNode root = config.root_of(&message);
  if (!prepare_input(config, input, root, arena)) return;
  if (prints_each) {
    print_message(root, SIZE_MAX);
    return body(message);
  }
  const CrashReport report(root);
  body(message);
}

template <class Message>
using GetOptions = fuzzing::Options<Message> (*)();

// Returns the mutator's arena, emptied. Its memory is kept from one mutation to the next, because
// ASan's heap is slow.
inline GrowingArena& scratch_arena() {
  static thread_local GrowingArena arena;
  arena.reset();
  return arena;
}

template <class Message>
std::size_t mutate_for_libfuzzer(Bytes input, MutableBytes output, unsigned seed,
                                 GetOptions<Message> get_options) {
  const fuzzing::Options<Message> options = get_options();
  Config config(options);
  config.libfuzzer_mutate = &LLVMFuzzerMutate;  // null when libFuzzer is not linked
  SeedCorpus::mutation_has_begun = true;
  // A fuzzer keeps a long input for each loop that it has run often, and would then spend most of
  // its time on those. Trimmed, they run quickly and an edit more often hits what matters. The
  // user's seeds must stay whole, so only inputs of over twice their size are trimmed.
  return size_for_fuzzer(
      mutate(config, input, output, seed, scratch_arena(), 2 * SeedCorpus::largest_size));
}

// libFuzzer asks for a cross-over as often as for a mutation, but mutations find far more. So seven
// of eight such calls make a mutation instead.
template <class Message>
std::size_t cross_over_for_libfuzzer(Bytes first, Bytes second, MutableBytes output, unsigned seed,
                                     GetOptions<Message> get_options) {
  if (!Rng(~std::uint64_t{seed}).one_in(8)) {
    return mutate_for_libfuzzer(first, output, seed, get_options);
  }
  return size_for_fuzzer(
      cross_over(Config(get_options()), first, second, output, seed, scratch_arena()));
}

// The state of an AFL++ custom mutator, which must own the bytes that it returns.
struct AflMutator {
  Rng random;
  std::vector<std::uint8_t> output;

  std::size_t next(Bytes input, Bytes other, std::size_t max_size, std::uint8_t** result,
                   const Config& config) {
    // AFL++ allows a megabyte from the start, so the growth of one call is limited here. The spare
    // byte keeps data() from being null.
    constexpr std::size_t max_growth = 1024;
    const std::size_t grown_size = input.size() + max_growth;
    output.resize((max_size < grown_size ? max_size : grown_size) + 1);
    const MutableBytes buffer(*result = output.data(), output.size() - 1);
    if (!other.empty() && random.one_in(8)) {
      const std::uint64_t seed = random.bits();
      input = {buffer.data(),
               size_for_fuzzer(cross_over(config, input, other, buffer, seed, scratch_arena()))};
    }
    // AFL++ starts each call from an input in its queue, and does not stack mutations as libFuzzer
    // does. So several are stacked here.
    for (std::size_t left = 1 + random.mostly_low(8); left != 0; --left) {
      const std::uint64_t seed = random.bits();
      input = {buffer.data(),
               size_for_fuzzer(mutate(config, input, buffer, seed, scratch_arena()))};
    }
    return input.size();
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
