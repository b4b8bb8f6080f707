// What scan visits. Expected values come from decode, which is itself held against libprotobuf.
#include <string>

#include <doctest/doctest.h>
#include <profwire/schemas/tfprof_log.hpp>

#include "codec/scanning.hpp"
#include "support/bytes.hpp"
#include "support/every_feature.hpp"
#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/streams.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

using Subgraph = Ancestor<tfl::SubGraphProfilingData>;
using std::to_string;

TEST_CASE("scan visits the ops of real profiles as decode reads them, each with its subgraph") {
  int scanned_files = 0;
  for (const CorpusFile& file : sample_files()) {
    if (file.type != "tflite.profiling.BenchmarkProfilingData") continue;
    INFO(file.name);
    Document<tfl::BenchmarkProfilingData> profile;
    REQUIRE(profile.load(file.path).ok());
    std::string expected;
    std::size_t index = 0;
    for (const auto& subgraph : profile->runtime_profile->subgraph_profiles) {
      for (const auto& op : subgraph.per_op_profiles) {
        expected += to_string(index) + std::string(*subgraph.subgraph_name) + encoded(op) + ";";
      }
      ++index;
    }
    const Scanned scanned =
        scan_every_way<RuntimeOps>(read_bytes(file.path),
                                   [](const tfl::OpProfileData& op, const Subgraph& subgraph) {
                                     return to_string(subgraph.index()) +
                                            std::string(*subgraph->subgraph_name) + encoded(op);
                                   });
    CHECK(scanned.status.ok());
    CHECK(!expected.empty());
    CHECK((scanned.notes == expected));
    ++scanned_files;
  }
  CHECK(scanned_files != 0);
}

TEST_CASE("scan visits a real map's entries in wire order") {
  using Strings = FieldPath<&tfprof::ProfileProto::id_to_string>;
  const std::string bytes = read_bytes(data_path("tensorflow/tiny.profile.pb"));
  std::string expected;
  for (Reader reader(bytes); reader.next();) {
    if (reader.number() != 4) continue;
    for (Reader entry(reader.payload()); entry.next();) {
      expected += entry.number() == 1 ? to_string(entry.value())
                                      : std::string(entry.payload().begin(), entry.payload().end());
    }
    expected += ";";
  }
  CHECK(!expected.empty());
  const auto note = [](const MapEntry<std::int64_t, Str>& entry) {
    return to_string(entry.key) + std::string(entry.value);
  };
  CHECK((scan_every_way<Strings>(bytes, note).notes == expected));
}

TEST_CASE("an ancestor has the singular fields seen so far, and starts anew with each element") {
  const std::string long_name(300, 'n');
  const std::string first = op_named("a") + payload_field(1, long_name) + op_named("b") +
                            number_field(2, 7) + payload_field(1, "main") + op_named("c");
  const std::string input = payload_field(1, "model") + profile_with(first) + profile_with("") +
                            profile_with(op_named("d")) + payload_field(1, "too late");
  const auto note = [](const auto& op,
                       const Subgraph& subgraph,
                       const auto& model,
                       const tfl::BenchmarkProfilingData& file) {
    CHECK(subgraph->per_op_profiles.empty());
    CHECK(model.index() == 0);
    return std::string(*op.name) + " " + std::string(*file.model_name) + " " +
           to_string(subgraph.index()) + " " + std::string(*subgraph->subgraph_name) + " " +
           to_string(*subgraph->subgraph_index);
  };
  // The three parts of runtime_profile are one message, so its subgraphs count on.
  CHECK(scan_every_way<RuntimeOps>(input, note).notes ==
        "a model 0  0;b model 0 " + long_name + " 0;c model 0 main 7;d model 2  0;");
}

TEST_CASE("an ancestor has its submessages and its oneof, without their lists") {
  using M = every2::Everything;
  const std::string input = payload_field(21, number_field(1, 4)) +
                            payload_field(21, payload_field(2, "label")) +
                            payload_field(23, number_field(5, 9) + number_field(30, 1)) +
                            payload_field(41, "text") + number_field(42, 1) + number_field(42, 77) +
                            number_field(15, 3) + number_field(999, 1) + payload_field(33, "x");
  const auto note = [](Str text, const M& parent) {
    CHECK(*parent.part->id == 4);
    CHECK((*parent.part->label == "label"));
    CHECK(*parent.next->an_int32 == 9);
    CHECK(parent.next->int32s.empty());
    CHECK(parent.choice.get(M::chosen_switch) == every2::Switch::ON);
    CHECK(*parent.a_sint64 == -2);
    CHECK(parent.unknown_fields.empty());
    return std::string(text);
  };
  CHECK(scan_every_way<FieldPath<&M::strings>>(input, note).notes == "x;");
}

TEST_CASE("a path may go through the same list twice, and has an index for each") {
  using M = every3::Everything;
  const auto grandchild = [](const std::string& text) {
    return payload_field(35, payload_field(2048, text));
  };
  const std::string input = payload_field(35, grandchild("a") + grandchild("b")) +
                            payload_field(2048, "not on the path") +
                            payload_field(35, grandchild("c"));
  const auto note = [](Str text, const Ancestor<M>& inner, const Ancestor<M>& outer) {
    return to_string(outer.index()) + to_string(inner.index()) + std::string(text);
  };
  using ThePath = FieldPath<&M::children, &M::children, &M::far_strings>;
  CHECK(scan_every_way<ThePath>(input, note).notes == "00a;01b;10c;");
}

TEST_CASE("numbers are visited whether packed or not, but for those a closed enum does not list") {
  using M = every2::Everything;
  const auto note = [](auto number) { return to_string(static_cast<std::int64_t>(number)); };
  const std::string zigzags = payload_field(35, from_hex("01 ac02")) + number_field(35, 4);
  CHECK(scan_every_way<FieldPath<&M::packed_sint64s>>(zigzags, note).notes == "-1;150;2;");
  const std::string fixeds =
      payload_field(36, from_hex("01000000 00010000")) + from_hex("a502 03000000");
  CHECK(scan_every_way<FieldPath<&M::packed_fixed32s>>(fixeds, note).notes == "1;256;3;");
  const std::string levels = payload_field(37, from_hex("05 06 ac02")) + number_field(37, 7);
  CHECK(scan_every_way<FieldPath<&M::packed_levels>>(levels, note).notes == "5;300;");

  const std::string ragged = number_field(1, 1) + payload_field(36, from_hex("01000000 00"));
  CHECK(text_of(scan_every_way<FieldPath<&M::packed_fixed32s>>(ragged, note).status) ==
        text_of(Status(StatusCode::malformed, 2, 36)));
}

TEST_CASE(
    "padded tags and lengths, and unknown fields of every wire type, do not hide an element") {
  const std::string unknown = from_hex("78 ff01  79 0102030405060708  7d 01020304  7a 02 1a00");
  const std::string group = from_hex("1b") + op_named("in a group") + from_hex("23 24 1c");
  const std::string padded = from_hex("9a8000 838000 2a01") + "b";
  const Scanned scanned = scan_names(
      unknown + profile_with(op_named("a") + unknown + group + padded + op_named("c")) + group);
  CHECK(scanned.status.ok());
  CHECK(scanned.notes == "a;b;c;");
}

TEST_CASE("an empty input has no elements") {
  const Scanned scanned = scan_names("");
  CHECK(scanned.status.ok());
  CHECK(scanned.notes.empty());
}

TEST_CASE("a callback that returns false stops the scan, and nothing more is read") {
  const std::string input = profile_with(op_named("a") + op_named("b") + op_named("c")) + "\xFF";
  std::string names;
  const auto until_b = [&](const tfl::OpProfileData& op) {
    names += *op.name;
    return *op.name != "b";
  };
  FixedArena<64> arena;
  CHECK(scan<RuntimeOps>(input, arena, until_b).ok());
  char buffer[16];
  Trickle source{input};
  CHECK(scan<RuntimeOps>(source, buffer, arena, until_b).ok());
  CHECK(names == "abab");
  CHECK(source.left.size() == op_named("c").size() + 1);
}

TEST_CASE("memory does not grow with the number of ops or of subgraphs") {
  const std::string op =
      payload_field(3, payload_field(2, "") + payload_field(5, std::string(40, 'o')));
  std::string subgraph = payload_field(1, "a subgraph's name");
  for (int i = 0; i < 100; ++i) subgraph += op;
  std::string input;
  for (int i = 0; i < 100; ++i) input += profile_with(subgraph);

  std::size_t count = 0;
  const auto add = [&](const tfl::OpProfileData& /*op*/, const Subgraph& /*parent*/) { ++count; };
  FixedArena<sizeof(tfl::OpProfilingStat) + 128> arena;
  CHECK(scan<RuntimeOps>(input, arena, add).ok());
  for (const std::size_t buffer_size : {16U, 1000U}) {
    std::string buffer(buffer_size, '\0');
    CHECK(scan<RuntimeOps>(Trickle{input, 999}, buffer, arena, add).ok());
  }
  CHECK(count == 30000);
}

}  // namespace
}  // namespace profwire::test
