// libFuzzer's entry points, for the harness that the variable PROFWIRE_HARNESS names.
#include <csignal>
#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "support/message_types.hpp"

namespace {

using profwire::fuzz::Case;

const profwire::fuzz::Harness* harness = nullptr;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const name = std::getenv("PROFWIRE_HARNESS");
  harness = &profwire::fuzz::find_harness(name != nullptr ? name : "");
  // libFuzzer's own limit is in wall time. This makes it stop cleanly at a limit on CPU time too.
  std::signal(SIGXCPU, [](int /*signal*/) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  harness->run({data, size});
  return 0;
}

// Mostly raw bytes. Now and then a valid message, which goes further than those get by chance.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  constexpr std::size_t header = Case::header_size;
  if (seed % 7 == 0 && size >= header && max_size >= header) {
    if (const auto* const type = harness->payload_type({data[0], data[1], {}})) {
      return header + type->mutate(data + header, size - header, max_size - header, seed / 7);
    }
  }
  return LLVMFuzzerMutate(data, size, max_size);
}
// NOLINTEND(readability-identifier-naming)
