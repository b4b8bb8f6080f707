// PROFWIRE_FUZZ defines a whole fuzz harness from a body that takes the decoded message:
//
//   PROFWIRE_FUZZ(acme::Reading, reading) { store(reading); }
//
// Use it once in a program, outside any namespace. It defines libFuzzer's entry point, custom
// mutator and custom cross-over. Built with -DPROFWIRE_AFL_MUTATOR as a shared library, the same
// file is a custom mutator for AFL++ instead.
//
// The harness reads two environment variables. PROFWIRE_FUZZ_PRINT=1 prints each input before it
// runs. PROFWIRE_FUZZ_STRICT=1 aborts on an input that would otherwise be skipped.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/hooks.hpp>
#include <profwire/fuzzing/mutate.hpp>
#include <profwire/fuzzing/options.hpp>

#define PROFWIRE_FUZZ(Message, name) PROFWIRE_FUZZ_WITH_OPTIONS(Message, name, {})

// Like PROFWIRE_FUZZ. The last argument is an expression that gives the fuzzing::Options<Message>,
// and is evaluated for each input and each mutation.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PROFWIRE_FUZZ_WITH_OPTIONS(Message, name, ...)                                         \
  static_assert(::profwire::detail::is_message<Message>,                                       \
                "A harness takes a described type and a name: PROFWIRE_FUZZ(Job, job)");       \
  [[maybe_unused]] static inline void profwire_fuzz_body(const Message& name);                 \
  static ::profwire::fuzzing::Options<Message> profwire_fuzz_options() { return __VA_ARGS__; } \
  PROFWIRE_DETAIL_FUZZ_HOOKS                                                                   \
  static inline void profwire_fuzz_body(const Message& name)
// NOLINTEND(bugprone-macro-parentheses)

#ifndef PROFWIRE_AFL_MUTATOR

// UBSan ends the program without a signal, so CrashReport needs this hook, which UBSan calls by
// name.
#if PROFWIRE_DETAIL_HAS_FEATURE(undefined_behavior_sanitizer)
#define PROFWIRE_DETAIL_UBSAN_HOOK \
  extern "C" void __ubsan_on_report() { ::profwire::detail::mutation::CrashReport::print(); }
#else
#define PROFWIRE_DETAIL_UBSAN_HOOK
#endif

// The parameters have the prefix pw_, so that they shadow none of the user's names.
#define PROFWIRE_DETAIL_FUZZ_HOOKS                                                             \
  PROFWIRE_DETAIL_UBSAN_HOOK                                                                   \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* pw_data, std::size_t pw_size) {    \
    ::profwire::detail::mutation::run_body({pw_data, pw_size},                                 \
                                           profwire_fuzz_body,                                 \
                                           profwire_fuzz_options());                           \
    return 0;                                                                                  \
  }                                                                                            \
  extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* pw_data,                        \
                                                 std::size_t pw_size,                          \
                                                 std::size_t pw_max_size,                      \
                                                 unsigned pw_seed) {                           \
    return ::profwire::detail::mutation::mutate_for_libfuzzer({pw_data, pw_size},              \
                                                              {pw_data, pw_max_size},          \
                                                              pw_seed,                         \
                                                              profwire_fuzz_options);          \
  }                                                                                            \
  extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* pw_first,               \
                                                   std::size_t pw_first_size,                  \
                                                   const std::uint8_t* pw_second,              \
                                                   std::size_t pw_second_size,                 \
                                                   std::uint8_t* pw_out,                       \
                                                   std::size_t pw_max_size,                    \
                                                   unsigned pw_seed) {                         \
    return ::profwire::detail::mutation::cross_over_for_libfuzzer({pw_first, pw_first_size},   \
                                                                  {pw_second, pw_second_size}, \
                                                                  {pw_out, pw_max_size},       \
                                                                  pw_seed,                     \
                                                                  profwire_fuzz_options);      \
  }

#else

// NOLINTBEGIN(bugprone-macro-parentheses): these are definitions, not an expression.
#define PROFWIRE_DETAIL_FUZZ_HOOKS                                                         \
  extern "C" void* afl_custom_init(void* /*afl*/, unsigned pw_seed) {                      \
    return new ::profwire::detail::mutation::AflMutator{::profwire::detail::mutation::Rng( \
                                                            pw_seed),                      \
                                                        {}};                               \
  }                                                                                        \
  extern "C" std::size_t afl_custom_fuzz(void* pw_mutator,                                 \
                                         std::uint8_t* pw_data,                            \
                                         std::size_t pw_size,                              \
                                         std::uint8_t** pw_result,                         \
                                         std::uint8_t* pw_other,                           \
                                         std::size_t pw_other_size,                        \
                                         std::size_t pw_max_size) {                        \
    return static_cast<::profwire::detail::mutation::AflMutator*>(pw_mutator)              \
        ->next({pw_data, pw_size},                                                         \
               {pw_other, pw_other_size},                                                  \
               pw_max_size,                                                                \
               pw_result,                                                                  \
               ::profwire::detail::mutation::Config(profwire_fuzz_options()));             \
  }                                                                                        \
  extern "C" void afl_custom_deinit(void* pw_mutator) {                                    \
    delete static_cast<::profwire::detail::mutation::AflMutator*>(pw_mutator);             \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif
