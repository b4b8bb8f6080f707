// What the tests of limits need from the machine. Linking this also caps the process's memory and
// CPU time, so that a limit that fails to hold ends the test and not the machine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace profwire::test {

// Runs `work` on a thread whose stack has `size` bytes, and returns how many were used. An overflow
// ends the process.
std::size_t run_on_stack(std::size_t size, const std::function<void()>& work);

// The basic blocks that `work` runs, in code compiled with -fsanitize-coverage=trace-pc.
std::uint64_t count_blocks(const std::function<void()>& work);

}  // namespace profwire::test
