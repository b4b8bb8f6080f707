// PROFWIRE_FUZZ defines a whole fuzz harness from a body that takes the decoded message:
//
//   PROFWIRE_FUZZ(acme::Reading, reading) { store(reading); }
//
// Use it once in a program, outside any namespace. It defines libFuzzer's entry point, custom
// mutator and custom cross-over. Built with -DPROFWIRE_AFL_MUTATOR as a shared library, the same
// file is a custom mutator for AFL++ instead. The message is a declared struct, a stand-in, or,
// with libprotobuf.hpp, a class of protoc's. On Linux a harness also links with no fuzzer,
// unless PROFWIRE_PORTABLE is defined.
//
// The body sees only messages that have been through the fix-ups. If those leave one invalid, the
// harness aborts. An input that does not decode or is too deep is skipped, and the first ten are
// reported. With PROFWIRE_FUZZ_STRICT=1 in the environment, such an input aborts. Up to 32 seeds,
// of 1 MiB in all, get a share of the mutations to themselves.
//
// The input is printed on a fatal signal, exit() or a sanitizer's report, and with
// PROFWIRE_FUZZ_PRINT=1 before it runs. For that a harness puts its signal handlers in front of the
// fuzzer's, takes ASan's report callback, and defines the hook of UBSan's or MSan's named below.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>

#include <profwire/fuzzing/detail/harnesses.hpp>
#include <profwire/fuzzing/mutate.hpp>
#include <profwire/fuzzing/options.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::fuzzing {

// Called in a harness's body, this marks the input as one not to build on. From Clang 15 on,
// libFuzzer then keeps it out of the corpus.
inline void reject_input() { detail::mutation::is_input_rejected = true; }

// These three are what PROFWIRE_FUZZ has libFuzzer's three hooks do, for a harness that defines the
// hooks itself. Call them from nowhere else. A report of UBSan's or MSan's then prints no input.
template <class Message>
int libfuzzer_run(const std::uint8_t* data, std::size_t size, void (*body)(const Message&),
                  const Options<Message>& options = {}) {
  return detail::mutation::HarnessFor<Message>::run({data, size}, body, options);
}

// Unlike mutate() and cross_over(), these use libFuzzer's dictionary and the constants that it has
// seen compared, and remember earlier calls. They return 0 if no message fits.
template <class Message>
std::size_t libfuzzer_mutate(std::uint8_t* data, std::size_t size, std::size_t max_size,
                             unsigned seed, const Options<Message>& options = {}) {
  const detail::mutation::Request request{{data, size}, {data, max_size}, seed};
  return detail::mutation::HarnessFor<Message>::make_input(request, options);
}

template <class Message>
std::size_t libfuzzer_cross_over(const std::uint8_t* first, std::size_t first_size,
                                 const std::uint8_t* second, std::size_t second_size,
                                 std::uint8_t* out, std::size_t max_size, unsigned seed,
                                 const Options<Message>& options = {}) {
  const auto request =
      detail::mutation::crossing({first, first_size}, {second, second_size}, {out, max_size}, seed);
  return detail::mutation::HarnessFor<Message>::make_input(request, options);
}

}  // namespace profwire::fuzzing
PROFWIRE_DETAIL_END_UNTRACED

#define PROFWIRE_FUZZ(Message, name) PROFWIRE_FUZZ_WITH_OPTIONS(Message, name, {})

// Like PROFWIRE_FUZZ. The last argument is an expression that gives the fuzzing::Options<Message>,
// and is evaluated for each input and each mutation.
// NOLINTBEGIN(bugprone-macro-parentheses): these are definitions, not expressions.
#define PROFWIRE_FUZZ_WITH_OPTIONS(Message, name, ...)                                         \
  static_assert(::profwire::detail::mutation::Binding<Message>::is_known,                      \
                "A harness takes a described type and a name: PROFWIRE_FUZZ(Job, job). For a " \
                "class of protoc's, include <profwire/fuzzing/libprotobuf.hpp>");              \
  [[maybe_unused]] static inline void profwire_fuzz_body(const Message& name);                 \
  static ::profwire::fuzzing::Options<Message> profwire_fuzz_options() { return __VA_ARGS__; } \
  using ProfwireHarness = ::profwire::detail::mutation::HarnessFor<Message>;                   \
  PROFWIRE_DETAIL_FUZZ_HOOKS                                                                   \
  static inline void profwire_fuzz_body(const Message& name)

// UBSan and MSan end the program without a signal, so CrashReport needs a hook that they call.
#if PROFWIRE_DETAIL_HAS_FEATURE(memory_sanitizer)
#define PROFWIRE_DETAIL_SANITIZER_HOOK                                       \
  extern "C" void __sanitizer_report_error_summary(const char* pw_summary) { \
    static_cast<void>(std::fprintf(stderr, "%s\n", pw_summary));             \
    ::profwire::detail::mutation::CrashReport::print();                      \
  }
#elif PROFWIRE_DETAIL_HAS_FEATURE(undefined_behavior_sanitizer)
#define PROFWIRE_DETAIL_SANITIZER_HOOK \
  extern "C" void __ubsan_on_report() { ::profwire::detail::mutation::CrashReport::print(); }
#else
#define PROFWIRE_DETAIL_SANITIZER_HOOK
#endif

// PROFWIRE_DETAIL_FUZZ_HOOKS defines the fuzzer's entry points from ProfwireHarness,
// profwire_fuzz_body and profwire_fuzz_options. Their parameters have the prefix pw_, so that they
// shadow none of the user's names.
#ifndef PROFWIRE_AFL_MUTATOR
#define PROFWIRE_DETAIL_FUZZ_HOOKS                                                                \
  PROFWIRE_DETAIL_SANITIZER_HOOK                                                                  \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* pw_data, std::size_t pw_size) {       \
    return ProfwireHarness::run({pw_data, pw_size}, profwire_fuzz_body, profwire_fuzz_options()); \
  }                                                                                               \
  extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* pw_data,                           \
                                                 std::size_t pw_size,                             \
                                                 std::size_t pw_max_size,                         \
                                                 unsigned pw_seed) {                              \
    return ProfwireHarness::make_input({{pw_data, pw_size}, {pw_data, pw_max_size}, pw_seed},     \
                                       profwire_fuzz_options());                                  \
  }                                                                                               \
  extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* pw_first,                  \
                                                   std::size_t pw_first_size,                     \
                                                   const std::uint8_t* pw_second,                 \
                                                   std::size_t pw_second_size,                    \
                                                   std::uint8_t* pw_out,                          \
                                                   std::size_t pw_max_size,                       \
                                                   unsigned pw_seed) {                            \
    const auto pw_request = ::profwire::detail::mutation::crossing({pw_first, pw_first_size},     \
                                                                   {pw_second, pw_second_size},   \
                                                                   {pw_out, pw_max_size},         \
                                                                   pw_seed);                      \
    return ProfwireHarness::make_input(pw_request, profwire_fuzz_options());                      \
  }
#else
#define PROFWIRE_DETAIL_FUZZ_HOOKS                                                     \
  using ProfwireAfl = ::profwire::detail::mutation::AflMutator;                        \
  extern "C" void* afl_custom_init(void* /*afl*/, unsigned pw_seed) {                  \
    const auto pw_make = [](const ::profwire::detail::mutation::Request& pw_request) { \
      return ProfwireHarness::make_input(pw_request, profwire_fuzz_options());         \
    };                                                                                 \
    return new ProfwireAfl{::profwire::detail::mutation::Rng(pw_seed), pw_make};       \
  }                                                                                    \
  extern "C" std::size_t afl_custom_fuzz(void* pw_mutator,                             \
                                         std::uint8_t* pw_data,                        \
                                         std::size_t pw_size,                          \
                                         std::uint8_t** pw_result,                     \
                                         std::uint8_t* pw_other,                       \
                                         std::size_t pw_other_size,                    \
                                         std::size_t pw_max_size) {                    \
    return static_cast<ProfwireAfl*>(pw_mutator)                                       \
        ->next({pw_data, pw_size}, {pw_other, pw_other_size}, pw_max_size, pw_result); \
  }                                                                                    \
  extern "C" void afl_custom_deinit(void* pw_afl) { delete static_cast<ProfwireAfl*>(pw_afl); }
#endif
// NOLINTEND(bugprone-macro-parentheses)
