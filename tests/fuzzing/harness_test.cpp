// The entry points that the harness macro gives libFuzzer.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <string>
#include <vector>

#include <profwire/fuzzing.hpp>

#include "fuzzing/helpers.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/temporary_folder.hpp"

namespace {

std::vector<std::uint32_t> lengths_seen;
auto* fix_up = profwire::test::set_length;

profwire::fuzzing::Options<profwire::test::Packet> with_lengths() {
  profwire::fuzzing::Options<profwire::test::Packet> options;
  options.fix_up = fix_up;
  return options;
}

}  // namespace

PROFWIRE_FUZZ_WITH_OPTIONS(profwire::test::Packet, packet, with_lengths()) {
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

// Runs `work` in a child process. Returns what it wrote to standard error, followed by "abort" or
// "failure" if it did not succeed.
template <class Work>
std::string report_of(Work work) {
  const TemporaryFolder folder;
  const std::string path = folder.path("stderr");
  const pid_t child = fork();
  if (child == 0) {
    static_cast<void>(std::signal(SIGABRT, SIG_DFL));  // or doctest reports it
    if (std::freopen(path.c_str(), "w", stderr) == nullptr) _exit(1);
    static_cast<void>(std::setvbuf(stderr, nullptr, _IONBF, 0));
    work();
    _exit(0);
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  return read_bytes(path) + (WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT ? "abort"
                             : status == 0                                      ? ""
                                                                                : "failure");
}

void run_one(const std::string& bytes) { LLVMFuzzerTestOneInput(data_of(bytes), bytes.size()); }

void mutate_within(std::size_t max_size) {
  std::uint8_t room[64] = {};
  LLVMFuzzerCustomMutator(room, 0, max_size, 1);
}

TEST_CASE(
    "a harness says when it tests nothing, but not for libFuzzer's first inputs, and not for "
    "ever") {
  CHECK(report_of([] {
          run_one("");
          run_one("\n");
        }) == "");
  CHECK(report_of([] { run_one(from_hex("1200")); }) ==
        "profwire: skipped an input that does not decode: required field is missing in field 1\n");
  CHECK(report_of([] { mutate_within(1); }).find("does not keep to the limits") !=
        std::string::npos);
  const std::string many = report_of([] {
    for (int i = 0; i < 100; ++i) run_one("length: 3");
  });
  CHECK(std::count(many.begin(), many.end(), '\n') <= 11);
  CHECK(many.find("no more of these") != std::string::npos);
}

TEST_CASE("a fix-up that spoils the message stops the harness, with the cause") {
  const std::string expected =
      "profwire: fix_up left the message invalid: required field is missing in field 1\nabort";
  fix_up = [](Packet& packet, GrowingArena& /*arena*/) { packet.length.reset(); };
  CHECK(report_of([] { run_one(from_hex("0801")); }) == expected);
  CHECK(report_of([] { mutate_within(64); }) == expected);
  fix_up = set_length;
}

TEST_CASE("libFuzzer's hooks are mutate and cross_over with the harness's options") {
  const std::string parent = from_hex("0863 1203616263");
  int crossed = 0;
  for (unsigned seed = 0; seed < 50; ++seed) {
    std::string bytes = parent + std::string(50, '\0');
    std::uint8_t* const data = MutableBytes(bytes).data();
    std::size_t size = LLVMFuzzerCustomMutator(data, parent.size(), 50, seed);
    const std::string mutated = bytes.substr(0, size);
    CHECK(mutated == mutant(parent, 50, seed, with_lengths()));
    size = LLVMFuzzerCustomCrossOver(data, size, data_of(parent), parent.size(), data, 50, seed);
    const std::string child = bytes.substr(0, size);
    if (child == mutant(mutated, 50, seed, with_lengths())) continue;
    CHECK(child == offspring(mutated, parent, 50, seed, with_lengths()));
    ++crossed;
  }
  CHECK(crossed > 0);
}

}  // namespace
}  // namespace profwire::test
