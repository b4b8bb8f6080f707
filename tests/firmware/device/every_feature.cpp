// Runs on the emulated boards: a message with every kind of field, which ../on_device has protoc
// encode, goes through each job of the table engine. The Cortex-M0 faults on an unaligned load.
#include "support/every_feature3.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include <profwire/profwire.hpp>

#include "board.hpp"

// The input is placed at an odd address.
asm(".section .rodata.inputs\n"
    ".balign 4\n .byte 0\n"
    "sample_begin: .incbin \"every_feature.pb\"\n sample_end:\n"
    ".previous");
extern "C" const std::uint8_t sample_begin[], sample_end[];

namespace {

profwire::FixedArena<12 * 1024> arena;
std::uint8_t output[1280];

bool is_sample(std::size_t size) {
  return std::equal(sample_begin, sample_end, output + 1, output + 1 + size);
}

}  // namespace

bool run() {
  const profwire::Bytes sample(sample_begin, static_cast<std::size_t>(sample_end - sample_begin));
  static every3::Everything message;
  static every3::Everything copy;
  std::size_t streamed = 0;
  const auto append = [&streamed](profwire::Bytes bytes) {
    if (bytes.size() >= sizeof output - streamed) return false;
    for (const std::uint8_t byte : bytes) output[++streamed] = byte;
    return true;
  };
  return profwire::decode(sample, message, arena).ok() &&
         profwire::clone(message, copy, arena).ok() && profwire::equal(message, copy) &&
         profwire::encode_stream(copy, append).ok() && is_sample(streamed) &&
         is_sample(*profwire::encode(copy, {output + 1, sizeof output - 1}));
}
