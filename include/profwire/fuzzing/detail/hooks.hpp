// The parts of a harness that are the same for every type of message: what the fuzzer asks for, how
// the body is run, and how AFL++ is served.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/fuzzing/detail/crash_report.hpp>
#include <profwire/fuzzing/detail/harness_errors.hpp>
#include <profwire/fuzzing/detail/history.hpp>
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

// A fuzzer's request for a new input. `output` may overlap the inputs.
struct Request {
  Bytes input;
  const Bytes* other;  // to cross it with, or null
  MutableBytes output;
  std::uint64_t seed;
  bool is_libfuzzers;
};

// libFuzzer asks for a cross-over as often as for a mutation, but mutations find far more. So seven
// of eight such calls make a mutation instead.
inline Request cross_over_request(Bytes first, const Bytes& second, MutableBytes output,
                                  unsigned seed) {
  return {first, Rng(~std::uint64_t{seed}).one_in(8) ? &second : nullptr, output, seed, true};
}

// The message to make the new input from. `input` is the request's, encoded.
inline Bytes parent_for(const Request& request, Bytes input, History& history) {
  if (!request.is_libfuzzers) return input;
  Rng random(request.seed + 1);
  return history.parent_for(input, request.input.size() > request.output.size(), random);
}

// Makes the new input. Pre: the request's inputs are encoded messages.
inline Result<std::size_t> fulfil(const Request& request, Config config, const History& history) {
  // Its memory is kept from one mutation to the next, because ASan's heap is slow.
  static thread_local GrowingArena arena;
  arena.reset();
  if (request.is_libfuzzers) config.libfuzzer_mutate = &LLVMFuzzerMutate;  // null if not linked
  // References are worth keeping valid in a real file, and seldom in what the fuzzer has made up.
  config.favours_references = !request.is_libfuzzers || history.has_few_seeds();
  if (request.other != nullptr) {
    return cross_over(config, request.input, *request.other, request.output, request.seed, arena);
  }
  const std::size_t trim_above = request.is_libfuzzers ? history.trim_above() : SIZE_MAX;
  return mutate(config, request.input, request.output, request.seed, arena, trim_above);
}

// Whether this is the empty input that libFuzzer runs before any corpus. Call it once for each
// input.
inline bool is_startup_input(Bytes input) {
  static bool is_first = true;
  return take(is_first) && input.empty();
}

// The random seed for an input's fix-ups. It is a hash (FNV-1a) of the input, so that a replay
// gives the fix-ups the same random numbers.
inline std::uint64_t fix_up_seed(Bytes input) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const std::uint8_t byte : input) hash = (hash ^ byte) * 0x100000001B3;
  return hash;
}

// Decodes `input` into `root` and runs the fix-ups. Returns false if the input must be skipped.
inline bool prepare_input(const Config& config, Bytes input, const TreeNode& root,
                          GrowingArena& arena, History& history, bool allow_partial) {
  history.note_input(input);
  const bool is_from_user = !is_startup_input(input);
  DecodeOptions decode_options;
  decode_options.max_depth = config.max_depth;
  decode_options.allow_partial = allow_partial;
  // ASan would not see a read past the end of a string that points into the input.
  decode_options.copy_strings = true;
  Status status = config.decode(input, root.message, arena, decode_options);
  // Some text happens to decode, to unknown fields.
  const bool is_suspect = !status.ok() || !root.unknown_fields().empty();
  if (is_suspect && history.is_reading_seeds() && is_text_format(input)) {
    report_input(text_for_binary, !status.ok());
  } else if (!status.ok()) {
    if (is_from_user) abort_if_strict(status);
    // With no corpus, libFuzzer also runs a single newline, which is not worth a warning.
    if (input.size() > 1) print_error_rate_limited("skipped an input that does not decode", status);
  }
  if (!status.ok() || !config.has_fix_up) return status.ok();
  // Seed files, and inputs from the fuzzer's own byte mutator, have not been fixed up yet.
  fix_up(config, root, arena, fix_up_seed(input));
  status = Config::encoded_size(root).status();
  if (!status.ok()) {
    if (is_from_user) abort_if_strict(status);
    report_unusable(status);
  }
  return status.ok();
}

// Runs the body on `message`, which holds the same as `root`. `seed` is what to keep of it if it
// comes from a seed file. Returns what LLVMFuzzerTestOneInput is to return.
template <class Message>
int run_body(void (*body)(Message&), Message& message, const TreeNode& root, Bytes seed,
             History& history) {
  static const bool prints_each = is_switched_on("PROFWIRE_FUZZ_PRINT");
  is_input_rejected = false;
  // If the body were inlined here, it would have no coverage.
  void (*const volatile call)(Message&) = body;
  if (prints_each) {
    print_message(root);
    call(message);
  } else {
    const CrashReport report(root);
    call(message);
  }
  if (!is_input_rejected) history.note_accepted(seed);
#if defined(__clang__) && __clang_major__ < 15
  return 0;  // that libFuzzer stops at any other result
#else
  return is_input_rejected ? -1 : 0;
#endif
}

// The state of an AFL++ custom mutator, which must own the bytes that it returns.
struct AflMutator {
  Rng random;
  HeapBuffer output;

  std::size_t next(Bytes input, Bytes other, std::size_t max_size, std::uint8_t** result,
                   std::size_t (*make_input)(const Request&)) {
    // AFL++ allows a megabyte from the start, so the growth of one call is limited here. The spare
    // byte keeps data() from being null.
    constexpr std::size_t max_growth = 1024;
    const std::size_t grown_size = input.size() + max_growth;
    output.resize((max_size < grown_size ? max_size : grown_size) + 1);
    const MutableBytes buffer(*result = &or_abort(output.data()), output.size() - 1);
    const auto step = [&](const Bytes* crossed) {
      input = {buffer.data(), make_input({input, crossed, buffer, random.bits(), false})};
    };
    if (!other.empty() && random.one_in(8)) step(&other);
    // AFL++ starts each call from an input in its queue, and does not stack mutations as libFuzzer
    // does. So several are stacked here.
    for (std::size_t left = 1 + random.mostly_low(8); left != 0; --left) step(nullptr);
    return input.size();
  }
};

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
