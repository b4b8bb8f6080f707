// The harnesses that with_libfuzzer.sh builds. With OWN_HOOKS it follows the manual's recipe.
#include <cstdint>
#include <cstdlib>

#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tfprof_log.hpp>

using profwire::tfprof::ProfileNode;

#ifdef OWN_HOOKS

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return profwire::fuzzing::libfuzzer_run<ProfileNode>(data, size, [](const ProfileNode& node) {
    if (node.float_ops == 0x1234567890ABCDEF) std::abort();
  });
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t max_size, unsigned seed) {
  return profwire::fuzzing::libfuzzer_mutate<ProfileNode>(data, size, max_size, seed);
}
// NOLINTEND(readability-identifier-naming)

#else

// Its only path is the same for every input, but for a read of unwritten memory on one that no
// fuzzer will guess.
PROFWIRE_FUZZ(ProfileNode, node) {
  if (node.name.size() == 70000) {
    const auto* const unwritten = static_cast<volatile char*>(std::malloc(1));
    if (*unwritten != 0) std::abort();  // NOLINT(clang-analyzer-*)
  }
}

#endif
