// ../on_device checks that this takes no flash, with each compiler.
#include <profwire/firmware.hpp>

std::uint32_t read_cycles();

profwire::FixedRecorder<256> recorder(read_cycles, 64000000, profwire::CounterBits{32});
