// From reset to run(), and out of the emulator again.
#include <cstdint>

#include "board.hpp"

using Handler = void (*)();

// From sections.ld.
extern "C" std::uint32_t data_in_flash[], data_begin[], data_end[], bss_begin[], bss_end[];
extern "C" Handler constructors_begin[], constructors_end[];

namespace {

// Semihosting's SYS_EXIT. On a board with no debugger this locks the core up, which also stops it.
[[noreturn]] void stop(bool success) {
  const std::uint32_t reason = success ? 0x20026 : 0x20023;
  asm volatile("mov r1, %0\n movs r0, #0x18\n bkpt 0xAB" : : "r"(reason) : "memory");
  for (;;) asm volatile("");
}

[[noreturn]] void fault() { stop(false); }

}  // namespace

extern "C" [[noreturn]] void reset() {
  const std::uint32_t* from = data_in_flash;
  for (std::uint32_t* to = data_begin; to != data_end; ++to) *to = *from++;
  for (std::uint32_t* to = bss_begin; to != bss_end; ++to) *to = 0;
  for (Handler* constructor = constructors_begin; constructor != constructors_end; ++constructor) {
    (*constructor)();
  }
  board::start();
  stop(run());
}

// Reset, NMI and HardFault, after the initial stack pointer.
[[gnu::used, gnu::section(".vectors")]] const Handler vectors[] = {reset, fault, fault};
