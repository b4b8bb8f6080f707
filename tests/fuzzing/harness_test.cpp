// The entry points that the harness macro gives libFuzzer.
#include <string>
#include <vector>

#include <profwire/fuzzing.hpp>

#include "fuzzing/helpers.hpp"
#include "support/hex.hpp"

namespace {

std::vector<std::uint32_t> lengths_seen;

profwire::fuzzing::Options<profwire::test::Packet> with_lengths() {
  profwire::fuzzing::Options<profwire::test::Packet> options;
  options.fix_up = profwire::test::set_length;
  return options;
}

}  // namespace

PROFWIRE_FUZZ_WITH(profwire::test::Packet, packet, with_lengths()) {
  lengths_seen.push_back(*packet.length);
}

namespace profwire::test {
namespace {

TEST_CASE("the body gets each valid input, fixed up, and no other") {
  for (const char* hex : {"0863 1203616263", "ff", "1200", "0863"}) {
    const std::string bytes = from_hex(hex);
    CHECK(LLVMFuzzerTestOneInput(data_of(bytes), bytes.size()) == 0);
  }
  CHECK(lengths_seen == std::vector<std::uint32_t>{3, 0});
}

TEST_CASE("libFuzzer's hooks are mutate and cross_over with the harness's options") {
  const std::string parent = from_hex("0863 1203616263");
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::string bytes = parent + std::string(50, '\0');
    std::uint8_t* const data = MutableBytes(bytes).data();
    std::size_t size = LLVMFuzzerCustomMutator(data, parent.size(), 50, seed);
    const std::string mutated = bytes.substr(0, size);
    CHECK(mutated == mutant(parent, 50, seed, with_lengths()));
    size = LLVMFuzzerCustomCrossOver(data, size, data_of(parent), parent.size(), data, 50, seed);
    CHECK(bytes.substr(0, size) == offspring(mutated, parent, 50, seed, with_lengths()));
  }
}

}  // namespace
}  // namespace profwire::test
