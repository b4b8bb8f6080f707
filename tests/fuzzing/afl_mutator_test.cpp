// The entry points that the harness macro gives AFL++, when PROFWIRE_AFL_MUTATOR is defined.
#include <set>
#include <string>

#include <profwire/fuzzing.hpp>

#include "fuzzing/helpers.hpp"
#include "support/bytes.hpp"

// The library must load without the code under test.
void defined_nowhere(const profwire::test::Packet& packet);

PROFWIRE_FUZZ(profwire::test::Packet, packet) { defined_nowhere(packet); }

namespace profwire::test {
namespace {

TEST_CASE("the AFL++ mutator gives valid, varied messages and leaves its input alone") {
  void* const mutator = afl_custom_init(nullptr, 1);
  std::string input = "not a message";
  std::string other = random_bytes<Packet>(1, 200);
  std::set<std::string> outputs;
  for (int i = 0; i < 100; ++i) {
    std::uint8_t* output = nullptr;
    const std::size_t size = afl_custom_fuzz(mutator,
                                             MutableBytes(input).data(),
                                             input.size(),
                                             &output,
                                             MutableBytes(other).data(),
                                             other.size(),
                                             40);
    REQUIRE(size <= 40);
    decoded<Packet>(*outputs.emplace(output, output + size).first);
  }
  afl_custom_deinit(mutator);
  CHECK(input == "not a message");
  CHECK(outputs.size() > 50);
}

}  // namespace
}  // namespace profwire::test
