// A whole fuzz harness from a body that takes the decoded message:
//
//   PROFWIRE_FUZZ(acme::Reading, reading) { store(reading); }
//
// Use it once in a program, outside any namespace. Built with -DPROFWIRE_AFL_MUTATOR as a shared
// library, the same file is a custom mutator for AFL++ instead.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/fuzzing/detail/hooks.hpp>
#include <profwire/fuzzing/options.hpp>

#define PROFWIRE_FUZZ(Message, name) PROFWIRE_FUZZ_WITH(Message, name, {})

// The last argument is an expression that gives the fuzzing::Options<Message>.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PROFWIRE_FUZZ_WITH(Message, name, ...)                                                 \
  [[maybe_unused]] static inline void profwire_fuzz_body(const Message& name);                 \
  static ::profwire::fuzzing::Options<Message> profwire_fuzz_options() { return __VA_ARGS__; } \
  PROFWIRE_DETAIL_FUZZ_HOOKS                                                                   \
  static inline void profwire_fuzz_body(const Message& name)
// NOLINTEND(bugprone-macro-parentheses)

#ifndef PROFWIRE_AFL_MUTATOR

#define PROFWIRE_DETAIL_FUZZ_HOOKS                                                    \
  extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) { \
    return ::profwire::detail::mutation::run_body({data, size},                       \
                                                  profwire_fuzz_body,                 \
                                                  profwire_fuzz_options());           \
  }                                                                                   \
  extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data,                  \
                                                 std::size_t size,                    \
                                                 std::size_t max_size,                \
                                                 unsigned seed) {                     \
    return ::profwire::fuzzing::mutate(data,                                          \
                                       size,                                          \
                                       max_size,                                      \
                                       seed,                                          \
                                       ::profwire::detail::mutation::with_libfuzzer(  \
                                           profwire_fuzz_options()));                 \
  }                                                                                   \
  extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* first,         \
                                                   std::size_t first_size,            \
                                                   const std::uint8_t* second,        \
                                                   std::size_t second_size,           \
                                                   std::uint8_t* out,                 \
                                                   std::size_t max_size,              \
                                                   unsigned seed) {                   \
    return ::profwire::fuzzing::cross_over(first,                                     \
                                           first_size,                                \
                                           second,                                    \
                                           second_size,                               \
                                           out,                                       \
                                           max_size,                                  \
                                           seed,                                      \
                                           profwire_fuzz_options());                  \
  }

#else

// NOLINTBEGIN(bugprone-macro-parentheses): these are definitions, not an expression.
#define PROFWIRE_DETAIL_FUZZ_HOOKS                                                            \
  extern "C" void* afl_custom_init(void* /*afl*/, unsigned seed) {                            \
    return new ::profwire::detail::mutation::AflMutator{::profwire::detail::mutation::Random( \
                                                            seed),                            \
                                                        {}};                                  \
  }                                                                                           \
  extern "C" std::size_t afl_custom_fuzz(void* mutator,                                       \
                                         std::uint8_t* data,                                  \
                                         std::size_t size,                                    \
                                         std::uint8_t** result,                               \
                                         std::uint8_t* other,                                 \
                                         std::size_t other_size,                              \
                                         std::size_t max_size) {                              \
    return static_cast<::profwire::detail::mutation::AflMutator*>(mutator)                    \
        ->next({data, size}, {other, other_size}, max_size, result, profwire_fuzz_options()); \
  }                                                                                           \
  extern "C" void afl_custom_deinit(void* mutator) {                                          \
    delete static_cast<::profwire::detail::mutation::AflMutator*>(mutator);                   \
  }
// NOLINTEND(bugprone-macro-parentheses)

#endif
