// The entry points that the harness macro gives libFuzzer.
#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <profwire/fuzzing.hpp>

#include "fuzzing/helpers.hpp"
#include "fuzzing/report_of.hpp"
#include "support/hex.hpp"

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
  if (*packet.text == "no") profwire::fuzzing::reject_input();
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

TEST_CASE("a text file among the seeds is named as such, whether or not it decodes") {
  // The second is a field 13 with the value 58, and a field 4 with the value 49.
  for (const char* text : {"length: 3\n", "h: 1"}) {
    CHECK(report_of([text] {
            forget_history<Packet>();
            run_one(text);
          }).find("is text, and this harness reads binary") != std::string::npos);
  }
}

TEST_CASE("a rejected input is reported to libFuzzer, where that can take it") {
  const std::string rejected = from_hex("0802 12026e6f");
#if defined(__clang__) && __clang_major__ < 15
  CHECK(LLVMFuzzerTestOneInput(data_of(rejected), rejected.size()) == 0);
#else
  CHECK(LLVMFuzzerTestOneInput(data_of(rejected), rejected.size()) == -1);
#endif
  const std::string accepted = from_hex("0800");
  CHECK(LLVMFuzzerTestOneInput(data_of(accepted), accepted.size()) == 0);
}

std::string from_hook(std::string bytes, std::size_t max_size, unsigned seed) {
  const std::size_t size = bytes.size();
  bytes.resize(std::max(size, max_size));
  bytes.resize(LLVMFuzzerCustomMutator(MutableBytes(bytes).data(), size, max_size, seed));
  return bytes;
}

TEST_CASE("libFuzzer's hooks are mutate and cross_over with the harness's options") {
  forget_history<Packet>();
  const std::string parent = from_hex("0863 1203616263");
  run_one(parent);
  const std::string other = from_hex("0801 120178 1807");
  int crossed = 0;
  for (unsigned seed = 0; seed < 50; ++seed) {
    const std::string mutated = mutant(parent, 50, seed, with_lengths());
    CHECK(from_hook(parent, 50, seed) == mutated);
    std::string child(50, '\0');
    child.resize(LLVMFuzzerCustomCrossOver(data_of(parent),
                                           parent.size(),
                                           data_of(other),
                                           other.size(),
                                           MutableBytes(child).data(),
                                           50,
                                           seed));
    if (child == mutated) continue;
    CHECK(child == offspring(parent, other, 50, seed, with_lengths()));
    ++crossed;
  }
  CHECK(crossed > 0);
}

// How many of 200 mutations of `input` were made from `parent`.
int children_of(const std::string& parent, const std::string& input) {
  int count = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    count += from_hook(input, 200, seed) == mutant(parent, 200, seed, with_lengths()) ? 1 : 0;
  }
  return count;
}

TEST_CASE("a seed gets mutations of its own, unless it is rejected or one of very many") {
  const std::string start = from_hex("0805 12057374617274 1801 1802");
  const std::string rejected = from_hex("0802 12026e6f 1807");
  const auto seed_file = [](int number) {
    return from_hex("0804 120473656564 18") + static_cast<char>(number);
  };
  const auto run_seeds = [&](int count) {
    forget_history<Packet>();
    run_one(rejected);
    // libFuzzer runs a file twice when it suspects a leak.
    for (int i = 0; i != 2 * count; ++i) run_one(seed_file(i / 2));
  };
  run_seeds(1);
  CHECK(children_of(seed_file(0), start) > 50);
  CHECK(children_of(rejected, start) < 20);
  run_seeds(32);

  CHECK(detail::mutation::history_of<Packet>().has_few_seeds());
  run_seeds(33);
  CHECK(!detail::mutation::history_of<Packet>().has_few_seeds());
}

TEST_CASE("inputs are trimmed even where libFuzzer's first ones lack a required field") {
  forget_history<Packet>();
  run_one("\n");
  CHECK(detail::mutation::history_of<Packet>().trim_above() == 2);
}

TEST_CASE("a row of mutations goes back to its start and to the seeds, unless it must shrink") {
  forget_history<Packet>();
  const std::string seed_file = from_hex("0804 120473656564");
  const std::string start = from_hex("0805 12057374617274");
  run_one(seed_file);
  std::map<std::string, int> parents;
  for (unsigned seed = 0; seed < 400; seed += 2) {
    const std::string first = from_hook(start, 200, seed);
    const std::string second = from_hook(first, 200, seed + 1);
    for (const auto& [name, parent] :
         {std::pair("first", first), std::pair("start", start), std::pair("seed", seed_file)}) {
      if (second == mutant(parent, 200, seed + 1, with_lengths())) ++parents[name];
    }
    CHECK(from_hook(start, 8, seed) == mutant(start, 8, seed, with_lengths()));
  }
  for (const char* name : {"first", "start", "seed"}) CHECK(parents[name] > 25);
}

}  // namespace
}  // namespace profwire::test
