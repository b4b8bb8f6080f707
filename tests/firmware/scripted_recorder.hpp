// A recorder on a clock that the test moves.
#pragma once

#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/firmware.hpp>

#include "support/streams.hpp"

namespace profwire::test {

inline std::uint32_t scripted_ticks = 0;

template <std::size_t Capacity = 16>
class ScriptedRecorder : public FixedRecorder<Capacity> {
 public:
  explicit ScriptedRecorder(std::uint32_t tick_hz = 1000000, unsigned counter_bits = 32)
      : FixedRecorder<Capacity>([] { return scripted_ticks; }, tick_hz, CounterBits{counter_bits}) {
  }

  void op(const char* tag, std::uint32_t ticks) {
    const ScopedEvent event(*this, tag);
    scripted_ticks += ticks;
  }

  void run_of(const char* tag, std::uint32_t ticks) {
    this->begin_run();
    op(tag, ticks);
  }

  // Records a run of one op, lets `other_ticks` pass outside any op, and calls end_run().
  void whole_run_of(const char* tag, std::uint32_t ticks, std::uint32_t other_ticks) {
    run_of(tag, ticks);
    scripted_ticks += other_ticks;
    this->end_run();
  }

  std::string frames(const ProfileOptions& options = {}) const {
    std::string text;
    REQUIRE(print_profile(*this, append_to(text), options).ok());
    return text;
  }

  std::string streamed(const ProfileOptions& options = {}) const {
    std::string bytes;
    REQUIRE(stream_profile(*this, append_to(bytes), options).ok());
    return bytes;
  }
};

// Two runs of CONV_2D, of 100 and 300 ticks at 1 MHz. Made from docs/console-frames.md with protoc
// and Python's zlib and base64.
inline const char* const documented_dump =
    "@pw2 8ac1a73d 1/2 GicKJRAAGiEKB0NPTlZfMkQSFAhkEKwCLQBAHEYwZDisAkCQ*f94c1c44\r\n"
    "@pw2 8ac1a73d 2/2 A0gCMADaPgoIAhgBIMCEPSgg*eb2d388e\r\n";

// Made in the same way: CONV_2D of 450 and 900 ticks at 480 MHz, in runs of 480 and 960, and an
// arena of 2,048 bytes.
inline const char* const documented_dump_with_ticks =
    "@pw2 3099c47e 1/3 GikKJxAAGiMKB0NPTlZfMkQSFgjCAxCEBy0AwUVHMMIDOIQH*75ae9fee\r\n"
    "@pw2 3099c47e 2/3 QMYKSAIwANo+HAgCGAEggPDw5AEoIDILMOADOMAHQKALSAI4*6d9398c1\r\n"
    "@pw2 3099c47e 3/3 gBA=*59381572\r\n";

// The same two in version 1.
inline const char* const dump_of_version_1 =
    "@pw1 c9f25f8d 1/3 runs=2 dropped=0 hz=1000000*d3980f21\r\n"
    "@pw1 c9f25f8d 2/3 GjwKOhAAGjYKB0NPTlZfMkQSHAhkEKwCGMgBJQAAyEItAEAc*b88ff329\r\n"
    "@pw1 c9f25f8d 3/3 RjBkOKwCQJADSAIgASoJQ09OVl8yRDowMAA=*efe6e286\r\n";

inline const char* const dump_of_version_1_with_ticks =
    "@pw1 bad9ed32 1/4 runs=2 dropped=0 hz=480000000 ticks=1*e0514e6b\r\n"
    "@pw1 bad9ed32 2/4 GlgKVhAAGlIKB0NPTlZfMkQSHgjCAxCEBxijBSUAAGFDLQDB*121d3aee\r\n"
    "@pw1 bad9ed32 3/4 RUcwwgM4hAdAxgpIAhIYCAEQAhgBJQAA8D4tAABhPjABOAJA*20b8921b\r\n"
    "@pw1 bad9ed32 4/4 A0gCIAEqCUNPTlZfMkQ6MDAAwj4LMOADOMAHQKALSALIPoAQ*a694584b\r\n";

}  // namespace profwire::test
