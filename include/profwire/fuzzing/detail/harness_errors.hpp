// What a fuzz harness does about an input or a mutated message that it cannot use.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include <profwire/fuzzing/detail/build_cost.hpp>
#include <profwire/values/status.hpp>
#include <profwire/wire/bytes.hpp>

PROFWIRE_DETAIL_BEGIN_UNCHECKED_UNOPTIMIZED
namespace profwire::detail::mutation {

// Whether an environment variable is set, is not empty, and does not start with 0.
inline bool is_switched_on(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr && *value != '\0' && *value != '0';
}

inline void print_error(const char* what, Status status) {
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

// True for only the first ten errors. A fuzzer can cause these without end, but silence would hide
// a harness that tests nothing.
inline bool may_print_error() {
  constexpr int most = 10;
  static int count = 0;
  if (count == most)
    static_cast<void>(std::fputs("profwire: no more of these are shown\n", stderr));
  return count <= most && count++ != most;
}

inline void print_error_rate_limited(const char* what, Status status) {
  if (may_print_error()) print_error(what, status);
}

// Reports a message that could not be encoded after the fix-ups. A missing required field or
// invalid UTF-8 is a bug in a fix-up, so it aborts. A message that is too large or too deep may
// just have been at the limit before, so it only warns.
inline void report_unusable(Status status) {
  if (status.code() == StatusCode::missing_required || status.code() == StatusCode::invalid_utf8) {
    print_error("fix_up left the message invalid", status);
    std::abort();
  }
  print_error_rate_limited("gave up on a message that does not keep to the limits", status);
}

// Returns the size, or reports the failure and returns 0, which tells the fuzzer to give up.
inline std::size_t size_for_fuzzer(const Result<std::size_t>& size) {
  if (!size.ok()) report_unusable(size.status());
  return *size;
}

inline void abort_if_strict(Status status) {
  if (!is_switched_on("PROFWIRE_FUZZ_STRICT")) return;
  print_error("PROFWIRE_FUZZ_STRICT is set, and this input cannot be run", status);
  std::abort();
}

inline constexpr char text_for_binary[] =
    "an input is text, and this harness reads binary messages, so it tests nothing. "
    "Convert it with protoc --encode, or use DEFINE_TEXT_PROTO_FUZZER";

// Says why an input is of no use. A strict run aborts if it is skipped.
inline void report_input(const char* what, bool is_skipped) {
  const bool is_strict = is_skipped && is_switched_on("PROFWIRE_FUZZ_STRICT");
  if (is_strict || may_print_error())
    static_cast<void>(std::fprintf(stderr, "profwire: %s\n", what));
  if (is_strict) std::abort();
}

// Whether the input could be a message in text format: it has a `:` or a `{`, and no control
// character.
inline bool is_text_format(Bytes input) {
  bool has_field = false;
  for (const std::uint8_t byte : input) {
    if (byte < ' ' && byte != '\t' && byte != '\n' && byte != '\r') return false;
    has_field = has_field || byte == ':' || byte == '{';
  }
  return has_field;
}

}  // namespace profwire::detail::mutation
PROFWIRE_DETAIL_END_UNCHECKED_UNOPTIMIZED
