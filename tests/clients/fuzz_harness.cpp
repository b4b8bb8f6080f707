// A fuzz harness and a property test as of release 1.0. Never edit it: later releases must pass it
// as it is. main() stands in for libFuzzer, so that any compiler can run it.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/fuzzing.hpp>
#include <profwire/schemas/prof_dag.hpp>

namespace {

namespace fuzzing = profwire::fuzzing;
using Profile = profwire::prof_dag::ProfDAGProtos;

constexpr std::size_t max_size = 512;
std::size_t bodies_run = 0;
std::size_t rows_seen = 0;

void expect(bool condition, const char* what) {
  if (condition) return;
  std::fprintf(stderr, "fuzz client: expected that %s\n", what);
  std::exit(1);
}

void name_the_net(Profile& profile, profwire::GrowingArena& arena) {
  profile.net_name = arena.copy(std::string("net"));
}

fuzzing::Options<Profile> options() {
  fuzzing::Options<Profile> chosen;
  chosen.fix_up = name_the_net;
  chosen.max_depth = 3;
  chosen.unknown_fields = true;
  chosen.raw_proto2_strings = true;
  return chosen;
}

bool decodes(const std::vector<std::uint8_t>& bytes, std::size_t size) {
  return profwire::Document<Profile>().decode(profwire::Bytes(bytes.data(), size)).ok();
}

std::string random_bytes(std::uint64_t seed) {
  profwire::Document<Profile> profile;
  std::string bytes;
  expect(fuzzing::random_message(seed, max_size, *profile, profile.arena()).ok() &&
             profwire::encode_to(*profile, bytes).ok(),
         "a random message is valid");
  return bytes;
}

}  // namespace

PROFWIRE_FUZZ_WITH(Profile, profile, options()) {
  expect(profile.net_name == "net", "the fix-up has run");
  expect(profwire::check_required(profile).ok(), "required fields are set");
  ++bodies_run;
  rows_seen += profile.stats.size();
}

// NOLINTNEXTLINE(readability-identifier-naming): the name is libFuzzer's
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t /*max*/) {
  if (size != 0) ++data[0];
  return size;
}

int main() {
  constexpr unsigned rounds = 300;
  std::vector<std::uint8_t> input(max_size, 0xFF);
  std::vector<std::uint8_t> child(max_size);
  std::size_t size = 9;
  LLVMFuzzerTestOneInput(input.data(), size);
  expect(bodies_run == 0, "the body does not see input that is no message");

  for (unsigned seed = 0; seed < rounds; ++seed) {
    size = LLVMFuzzerCustomMutator(input.data(), size, max_size, seed);
    LLVMFuzzerTestOneInput(input.data(), size);

    const std::string other = random_bytes(seed);
    expect(other.size() <= max_size && other == random_bytes(seed),
           "a seed gives one small message");
    std::size_t child_size = fuzzing::cross_over<Profile>(input.data(),
                                                          size,
                                                          profwire::Bytes(other).data(),
                                                          other.size(),
                                                          child.data(),
                                                          max_size,
                                                          seed);
    expect(child_size <= max_size && decodes(child, child_size), "a cross-over is valid");
    child_size = fuzzing::mutate<Profile>(child.data(), child_size, max_size, seed);
    expect(child_size <= max_size && decodes(child, child_size), "a mutation is valid");
  }
  expect(bodies_run == rounds && rows_seen != 0, "every mutation reaches the body, some with rows");
}
