// A harness whose body takes a stand-in.
#include <set>
#include <string>

#include <doctest/doctest.h>
#include <tflite/profiling/proto/profiling_info.pb.h>
#include <profwire/fuzzing.hpp>

namespace {

using tflite::profiling::OpProfileData;

std::set<std::string> node_types;

profwire::fuzzing::Options<OpProfileData> with_a_name() {
  profwire::fuzzing::Options<OpProfileData> options;
  options.fix_up = [](OpProfileData& op, profwire::GrowingArena& /*arena*/) {
    op.set_name("fixed");
  };
  return options;
}

}  // namespace

PROFWIRE_FUZZ_WITH_OPTIONS(OpProfileData, op, with_a_name()) {
  CHECK(op.name() == "fixed");
  node_types.insert(op.node_type());
}

TEST_CASE("a stand-in is read from a file, mutated and fixed up") {
  std::uint8_t data[200] = {0x0A, 3, 'A', 'D', 'D'};
  std::size_t size = 5;
  LLVMFuzzerTestOneInput(data, size);
  CHECK(node_types == std::set<std::string>{"ADD"});
  for (unsigned seed = 0; seed != 500; ++seed) {
    size = LLVMFuzzerCustomMutator(data, size, sizeof data, seed);
    LLVMFuzzerTestOneInput(data, size);
  }
  CHECK(node_types.size() > 10);
}
