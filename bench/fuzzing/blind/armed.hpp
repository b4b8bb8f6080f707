// What the harnesses in this folder share. Their bugs were model-written without sight of the
// mutator, so do not tune it on them. The environment variable BUG names the one to arm, and
// MUTATOR_HEADER is the header that has DEFINE_BINARY_PROTO_FUZZER.
#pragma once

#include <cstdio>
#include <cstdlib>

#ifndef MUTATOR_HEADER
#define MUTATOR_HEADER "profwire/fuzzing/libprotobuf.hpp"
#endif
#include MUTATOR_HEADER

// Compares by hand and without coverage, so that libFuzzer learns nothing from the names.
__attribute__((no_sanitize("coverage"), noinline)) inline bool armed(const char* name) {
  static const char* const chosen = std::getenv("BUG");
  if (chosen == nullptr) return false;
  for (const char* next = chosen; *next == *name; ++next, ++name) {
    if (*next == '\0') return true;
  }
  return false;
}

[[noreturn]] inline void planted_bug() {
  std::fputs("\nPLANTED BUG\n", stderr);
  std::abort();
}
