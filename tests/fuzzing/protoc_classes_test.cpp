// A harness as it is written for libprotobuf-mutator, and the hooks for other classes of protoc's.
#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <every_feature2.pb.h>
#include <every_feature3.pb.h>
#include <google/protobuf/type.pb.h>
#include <profwire/fuzzing/libprotobuf.hpp>

#include "fuzzing/report_of.hpp"

namespace {

namespace pb = google::protobuf;
using acme::v2::Pair;
using acme::v2::Part;
using protobuf_mutator::libfuzzer::RegisterPostProcessor;

std::vector<Pair> pairs_seen;

}  // namespace

DEFINE_PROTO_FUZZER(const Pair& pair) { pairs_seen.push_back(pair); }

namespace profwire::test {
namespace {

// What the body was given, or else "skipped".
std::string run_text(const std::string& text) {
  pairs_seen.clear();
  CHECK(LLVMFuzzerTestOneInput(Bytes(text).data(), text.size()) == 0);
  return pairs_seen.empty() ? "skipped" : pairs_seen[0].ShortDebugString();
}

template <class Hook>
std::string mutated_by(Hook hook, std::string file, std::size_t max_size, unsigned seed) {
  const std::size_t size = file.size();
  file.resize(std::max(size, max_size));
  file.resize(hook(MutableBytes(file).data(), size, max_size, seed));
  REQUIRE(file.size() <= max_size);
  return file;
}

template <class Class>
std::size_t binary_hook(std::uint8_t* data, std::size_t size, std::size_t max_size, unsigned seed) {
  return fuzzing::libfuzzer_mutate(data,
                                   size,
                                   max_size,
                                   seed,
                                   detail::mutation::options_like_the_peers<Class>());
}

struct FreshHarness {
  FreshHarness() {
    detail::mutation::post_processors().clear();
    forget_history<Pair>();
  }
  pb::LogSilencer quiet;
};

TEST_CASE_FIXTURE(FreshHarness, "a text file may lack required fields, and have unknown ones") {
  CHECK(run_text("first { id: 7 label: 'a' } # a comment") == "first { id: 7 label: \"a\" }");
  CHECK(run_text("second { label: 'a' }") == "first { id: 0 } second { id: 0 label: \"a\" }");
  CHECK(run_text("first { id: 7 } gone { x: 1 }") == "first { id: 7 }");
}

TEST_CASE_FIXTURE(FreshHarness, "libFuzzer's first inputs are no seeds, though they get fields") {
  CHECK(run_text("") == "first { id: 0 }");
  CHECK(run_text("\n") == "first { id: 0 }");
  CHECK(!detail::mutation::history_of<Pair>().has_few_seeds());
  run_text("first { id: 7 }");
  CHECK(detail::mutation::history_of<Pair>().has_few_seeds());
}

TEST_CASE_FIXTURE(FreshHarness, "a binary file given to a text harness is named as such") {
  CHECK(report_of([] { run_text("\x0A\x02\x08\x07"); }).find("DEFINE_BINARY_PROTO_FUZZER") !=
        std::string::npos);
  CHECK(report_of([] { run_text("first {"); }).find("does not parse") != std::string::npos);
}

TEST_CASE_FIXTURE(FreshHarness, "each output is whole text that fits, and is what the body sees") {
  std::string text = "first { id: 1 }";
  std::set<std::string> texts;
  for (unsigned seed = 0; seed != 300; ++seed) {
    const std::string next = mutated_by(LLVMFuzzerCustomMutator, text, 600, seed);
    if (next.empty()) continue;
    text = *texts.insert(next).first;
    Pair pair;
    REQUIRE(pb::TextFormat::ParseFromString(text, &pair));
    CHECK(run_text(text) == pair.ShortDebugString());
  }
  CHECK(texts.size() > 120);
}

TEST_CASE_FIXTURE(FreshHarness, "a text file shrinks when the fuzzer minimizes it") {
  std::string text =
      "first { id: 1 label: 'some words' whole { strings: ['a', 'b', 'c'] } } second { id: 2 }";
  for (unsigned seed = 0; seed != 100; ++seed) {
    const std::string next = mutated_by(LLVMFuzzerCustomMutator, text, text.size() - 1, seed);
    if (!next.empty()) text = next;
  }
  CHECK(text.size() <= std::string("first {\n  id: 10\n}\n").size());
}

TEST_CASE_FIXTURE(FreshHarness, "post-processors run from the leaves up, once for each input") {
  [[maybe_unused]] const protobuf_mutator::libfuzzer::PostProcessorRegistration<Part> on_parts = {
      [](Part* part, unsigned /*seed*/) { part->mutable_label()->append("+"); }};
  [[maybe_unused]] const PostProcessorRegistration on_pairs = {[](Pair* pair, unsigned /*seed*/) {
    pair->mutable_first()->set_id(static_cast<int>(pair->first().label().size()));
  }};
  CHECK(run_text("first { label: 'ab' }") == "first { id: 3 label: \"ab+\" }");

  const std::string text = mutated_by(LLVMFuzzerCustomMutator, "first { id: 1 }", 4096, 1);
  Pair written;
  REQUIRE(pb::TextFormat::ParseFromString(text, &written));
  CHECK(written.first().label().back() == '+');
  CHECK(run_text(text) == written.ShortDebugString());
}

TEST_CASE_FIXTURE(FreshHarness, "a replay gives post-processors the same seeds") {
  [[maybe_unused]] const PostProcessorRegistration on_pairs = {
      [](Pair* pair, unsigned seed) { pair->mutable_first()->set_label(std::to_string(seed)); }};
  const std::string first = run_text("first { id: 1 }");
  CHECK(run_text("first { id: 2 }").substr(14) != first.substr(14));
  CHECK(run_text("first { id: 1 }") == first);
}

TEST_CASE_FIXTURE(FreshHarness, "an Any of any linked type is mutated and post-processed inside") {
  RegisterPostProcessor(Part::descriptor(), [](pb::Message* part, unsigned /*seed*/) {
    static_cast<Part*>(part)->set_label("processed");
  });
  Part packed;
  packed.set_id(1);
  pb::Option parent;
  parent.mutable_value()->PackFrom(packed);
  std::set<std::string> parts;
  for (unsigned seed = 0; seed != 200; ++seed) {
    pb::Option option;
    REQUIRE(option.ParseFromString(
        mutated_by(binary_hook<pb::Option>, parent.SerializeAsString(), 500, seed)));
    if (!option.value().Is<Part>()) continue;
    REQUIRE(option.value().UnpackTo(&packed));
    CHECK(packed.label() == "processed");
    parts.insert(packed.SerializeAsString());
  }
  CHECK(parts.size() > 30);
}

TEST_CASE_FIXTURE(FreshHarness, "the body sees a NaN as the text file will give it back") {
  const PostProcessorRegistration on_pairs = {[](Pair* pair, unsigned /*seed*/) {
    pair->mutable_first()->mutable_whole()->add_doubles(-std::nan("1"));
  }};
  static_cast<void>(on_pairs);
  run_text(mutated_by(LLVMFuzzerCustomMutator, "first { id: 1 }", 4096, 1));
  const double seen = *pairs_seen.at(0).first().whole().doubles().rbegin();
  CHECK((std::isnan(seen) && !std::signbit(seen)));
}

TEST_CASE_FIXTURE(FreshHarness, "an Any in a file keeps what parses, and all if its URL is none") {
  pb::Any any;
  any.set_type_url("acme.v2.Part");
  any.set_value("\x08\x07\x12\x05on");
  detail::mutation::Binding<pb::Any>::complete(any, 0);
  CHECK(any.value() == "\x08\x07\x12\x05on");
  any.set_type_url("type.googleapis.com/acme.v2.Part");
  detail::mutation::Binding<pb::Any>::complete(any, 0);
  Part part;
  CHECK((any.UnpackTo(&part) && part.id() == 7));
}

TEST_CASE_FIXTURE(FreshHarness, "libprotobuf-mutator's macros keep an open enum to its values") {
  CHECK(!profwire_fuzz_options().unlisted_enum_numbers);
  std::string bytes;
  int colors = 0;
  for (unsigned seed = 0; seed != 1000; ++seed) {
    bytes = mutated_by(binary_hook<acme::v3::Lists>, bytes, 500, seed);
    acme::v3::Lists lists;
    REQUIRE(lists.ParseFromString(bytes));
    colors += lists.colors_size();
    CHECK(std::all_of(lists.colors().begin(), lists.colors().end(), acme::v3::Color_IsValid));
  }
  CHECK(colors > 100);
}

}  // namespace
}  // namespace profwire::test
