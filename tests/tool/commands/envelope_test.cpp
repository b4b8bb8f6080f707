// A profile in a message of --schema gives the report that it gives as a file of its own.
#include <random>
#include <string>

#include "support/text.hpp"
#include "support/wire_bytes.hpp"
#include "tool/commands/fleet.hpp"

namespace profwire::test {
namespace envelope {
namespace {

using doctest::Contains;

std::string plain_profile() { return sample("tflite/tiny_builtin.pb"); }
std::string dump_of(const char* log) { return output_of("convert in --to binary", sample(log)); }
std::string small_dump() { return dump_of("device-logs/hello.pw.log"); }
std::string large_dump() { return dump_of("device-logs/keyword.pw.log"); }

// These give fields of fleet.Upload.
std::string as_profile(const std::string& bytes) { return payload_field(2, bytes); }
std::string as_relayed(const std::string& upload) { return payload_field(3, upload); }
std::string as_board(const char* name, const std::string& bytes) {
  return payload_field(4, payload_field(1, name) + payload_field(2, bytes));
}
std::string as_any(const std::string& bytes,
                   const std::string& type = "tflite.profiling.BenchmarkProfilingData") {
  return payload_field(7,
                       payload_field(1, "type.googleapis.com/" + type) + payload_field(2, bytes));
}
std::string as_blob(const std::string& bytes) { return payload_field(8, bytes); }

TEST_CASE("a profile is found wherever its type is named, with a dump's facts" * NEEDS_PROTOC) {
  for (const std::string& profile : {plain_profile(), dump_of("device-logs/hello.pwticks.log")}) {
    const std::string alone = run_tool("top in --format json", profile).out;
    REQUIRE(searchable(alone) == Contains("\"total_"));
    for (const std::string& upload : {as_profile(profile),
                                      as_relayed("") + as_relayed(as_relayed(as_profile(profile))),
                                      as_board("a", profile),
                                      payload_field(5, profile),
                                      as_any("", "other.Thing") + as_any(profile),
                                      as_any(as_any(profile), "fleet.Upload")}) {
      CHECK(run_with_fleet("top in --format json --type Upload", upload).out == alone);
    }
    CHECK(run_with_fleet("top in --format json --type BenchmarkProfilingData", profile).out ==
          alone);
  }
}

TEST_CASE("an envelope in text or JSON is opened too" * NEEDS_PROTOC) {
  const std::string upload = as_profile(plain_profile());
  const std::string folded = output_of("export in --to folded", plain_profile());
  for (const std::string& form : {fleet_protoc("--decode=fleet.Upload", upload),
                                  fleet_output("convert in --type Upload --to json", upload)}) {
    CHECK(fleet_output("export in --to folded --type Upload", form) == folded);
  }
  CHECK(fleet_error("top in --type Upload", "profile { model_name: 'm' } newer {}") ==
        Contains("has no field \"newer\""));
}

TEST_CASE("several profiles are as the dumps of a stream" * NEEDS_PROTOC) {
  const std::string upload = as_board("a", large_dump()) + as_board("b", small_dump());
  const std::string stream = with_length(large_dump()) + with_length(small_dump());
  for (const std::string flags : {"", " --dump 1", " --dump 2", " --dump all"}) {
    CHECK(fleet_output("top in --type Upload" + flags, upload) ==
          output_of("top in --delimited" + flags, stream));
  }
  CHECK(fleet_error("top in --type Upload --dump 3", upload) == Contains("holds 2 profiles"));
  CHECK(searchable(fleet_output("check in --type Upload", upload)) ==
        Contains("in: fleet.Upload, binary, 2 profiles, "));
  CHECK(fleet_error("top in --type Upload", as_profile(small_dump()) + as_profile(small_dump())) ==
        Contains("holds \"profile\" twice"));
}

TEST_CASE("a gate judges each profile, and names its field" * NEEDS_PROTOC) {
  const std::string upload = as_board("slow", large_dump()) + as_any(small_dump());
  const doctest::String error = fleet_error("top in --type Upload --budget 100us", upload, 3);
  CHECK(error == Contains("dump 1 (by_board[\"slow\"])"));
  CHECK_FALSE(error == Contains("dump 2"));
  CHECK(run_with_fleet("top in --type Upload --budget 100us --dump 2", upload).status == 0);

  const std::string one = with_length(as_relayed(as_profile(plain_profile())));
  CHECK(fleet_error("top in --type Upload --budget 1ns --delimited", one + one, 3) ==
        Contains("dump 2 (envelope 2, relayed[0].profile)"));
}

TEST_CASE("profiles of several types need --dump" * NEEDS_PROTOC) {
  const std::string result = sample("benchmark_model/fast.result.pb");
  const std::string upload = as_profile(plain_profile()) + payload_field(6, result);
  CHECK(fleet_error("top in --type Upload", upload) ==
        Contains("dump 2 (result) a tflite.tools.benchmark.BenchmarkResult; --dump N"));
  CHECK(fleet_output("top in --type Upload --dump 2", upload) == output_of("top in", result));
  CHECK(searchable(fleet_output("check in --type Upload", upload)) == Contains("2 profiles"));
}

TEST_CASE("bytes are read if they hold a dump, and no gate passes over others" * NEEDS_PROTOC) {
  const std::string dump = small_dump();
  const std::string gate = "top in --type Upload --budget 1s";
  CHECK(fleet_output(gate, as_blob("a key") + as_blob(dump)) == output_of("top in", dump));
  CHECK(fleet_error(gate, as_blob("a key") + as_blob(plain_profile())) ==
        Contains("blobs[1] may hold a profile, but it is declared as bytes"));
  CHECK(fleet_error(gate, as_blob(dump) + as_blob(plain_profile())) ==
        Contains("blobs[1] may hold a profile"));
  CHECK(fleet_error(gate, as_blob(dump) + as_blob(dump.substr(0, dump.size() / 2))) ==
        Contains("cut off"));
}

TEST_CASE("no gate passes over a profile that is wrapped inside bytes" * NEEDS_PROTOC) {
  const std::string gate = "top in --type Upload --budget 1s";
  const std::string known = as_profile(small_dump());
  for (const std::string& profile :
       {large_dump(), plain_profile(), sample("caffe2/lenet.per_op.pb")}) {
    const std::string wrapped = number_field(1, 7) + payload_field(9, profile);
    for (const std::string& blob : {wrapped, nested_fields({20}, 50, wrapped)}) {
      CHECK(fleet_error(gate, known + as_blob(blob)) == Contains("blobs[0] may hold a profile"));
      CHECK(run_with_fleet(gate + " --dump 1", known + as_blob(blob)).status == 0);
    }
  }
  std::mt19937 random(1);
  std::string hashes;
  for (int i = 0; i != 2000; ++i) {
    std::string hash(32, '\0');
    for (char& byte : hash) byte = static_cast<char>(random());
    hashes += as_blob(hash);
  }
  // An id may start like a message within a message, and letters are tags and lengths too.
  hashes += as_blob(nested_fields({9}, 2, "a") + "\xFF\xFF") + as_blob(std::string(1024, 'z'));
  hashes += as_blob(nested_fields({3, 1}, 2, number_field(2, 1)) + std::string(9, '\xFF'));
  CHECK(fleet_error(gate, known + hashes + as_blob(payload_field(1, "a flat message")), 0) == "");
}

TEST_CASE("no gate passes over an Any whose type is not known" * NEEDS_PROTOC) {
  const std::string gate = "top in --type Upload --budget 1s";
  const std::string wrapped = as_any(payload_field(1, large_dump()), "other.Wrap");
  const char* const cause =
      R"(details[0] may hold a profile, but the set lacks its type, "other.Wrap"; add its .proto)";
  for (const std::string& known : {as_profile(small_dump()), as_profile(plain_profile())}) {
    CHECK(fleet_error(gate, known + wrapped) == Contains(cause));
    CHECK(fleet_error("diff in in --type Upload --fail-above 5", known + wrapped) ==
          Contains(cause));
    CHECK(fleet_error("check in --type Upload", known + wrapped, 0) == Contains(cause));
    CHECK(run_with_fleet(gate + " --dump 1", known + wrapped).status == 0);
  }
  CHECK(fleet_error(gate, wrapped) == Contains(cause));
}

TEST_CASE("an Any of one of the tool's own types is read, though the set lacks it" * NEEDS_PROTOC) {
  const std::string stats = sample("caffe2/lenet.per_op.pb");
  CHECK(fleet_output("top in --type Upload", as_any(stats, "caffe2.ProfDAGProtos")) ==
        output_of("top in", stats));
  const std::string example = as_any(payload_field(1, ""), "tensorflow.Example");
  CHECK(fleet_error("top in --type Upload --budget 1s", as_profile(small_dump()) + example, 0) ==
        "");
}

TEST_CASE("no gate passes over an unknown field, unless it is a number or text" * NEEDS_PROTOC) {
  const std::string gate = "top in --type Legacy --budget 1s";
  const std::string known = payload_field(4, small_dump());
  const std::string inner = payload_field(4, plain_profile());
  const std::string group = "\x13" + inner + "\x14";
  const std::string cause =
      " may hold a profile, but groups, extensions and fields that the set lacks are not read";
  CHECK(fleet_error(gate, known + group) == Contains(("(field 2)" + cause).c_str()));
  CHECK(fleet_error(gate, known + payload_field(101, inner)) == Contains("(field 101) may hold"));
  const doctest::String alone = fleet_error(gate, payload_field(101, plain_profile()));
  CHECK(alone == Contains(("(field 101)" + cause).c_str()));
  CHECK_FALSE(alone == Contains("declare it"));
  CHECK(fleet_error(gate, known + number_field(100, 3) + payload_field(20, "text"), 0) == "");
}

TEST_CASE("check finds a damaged dump wherever it is" * NEEDS_PROTOC) {
  const std::string dump = small_dump();
  const std::string without_facts = dump.substr(0, dump.rfind("\xDA\x3E"));
  const std::string result =
      as_any(sample("benchmark_model/fast.result.pb"), "tflite.tools.benchmark.BenchmarkResult");
  const auto error_in = [](const std::string& upload) {
    const Outcome outcome = run_with_fleet("check in --type Upload", upload);
    CHECK(outcome.status == 1);
    return searchable(outcome.out);
  };
  CHECK(error_in(result + as_any(without_facts)) ==
        Contains("dump 2 (details[1]): the dump's last"));
  CHECK(error_in(as_profile(dump) + as_board("a", without_facts) + result) ==
        Contains("dump 2 (by_board[\"a\"]): the dump's last"));
  CHECK(error_in(as_blob(without_facts)) == Contains("cut off"));
  CHECK(error_in(as_blob(dump.substr(0, dump.size() - 1))) == Contains("in blobs[0]: "));
  CHECK(error_in(as_blob(dump.substr(0, dump.size() / 2))) == Contains("cut off"));
  CHECK(run_with_fleet("check in --type Upload", result + as_blob(dump)).status == 0);
  CHECK(fleet_error("convert in --type Upload --to json", as_profile(without_facts)) ==
        Contains("cut off"));
}

TEST_CASE("what an Any holds counts towards --max-memory" * NEEDS_PROTOC) {
  // An empty message is all struct. The Anys alone are within the limit.
  const std::string check = "check in --type Upload --max-memory 128K";
  CHECK(run_with_fleet(check, repeat(as_any("", "other.Thing"), 1000)).status == 0);
  const Outcome outcome = run_with_fleet(check, repeat(as_any("", "acme.v3.Everything"), 1000));
  CHECK(outcome.status == 1);
  CHECK(searchable(outcome.out) == Contains("--max-memory"));
  CHECK(searchable(outcome.out) == Contains("in details["));
}

TEST_CASE("an envelope with no profile, or a damaged one, is an error" * NEEDS_PROTOC) {
  const doctest::String none = fleet_error("top in --type Upload", payload_field(1, "d"));
  CHECK(none == Contains("fleet.Upload holds no profile"));
  const std::string cut = plain_profile().substr(0, plain_profile().size() - 1);
  CHECK(fleet_error("top in --type Upload", as_profile(cut)) == Contains("in profile.runtime_"));
  CHECK(fleet_error("top in --type Upload", as_any(cut)) == Contains("in details[0]: byte "));
  CHECK(fleet_error("top in --type Upload",
                    as_profile(plain_profile()) + as_any("\n", "fleet.Upload")) ==
        Contains("in details[0]: byte 0"));
  CHECK(run_with_fleet("check in --type Upload", as_any(cut)).status == 1);
  CHECK(error_of("top in", as_board("a", plain_profile())) == Contains("--schema FILE"));
}

TEST_CASE("diff compares an envelope with a plain file when told which is which" * NEEDS_PROTOC) {
  const std::string upload = as_profile(small_dump());
  for (const std::string& other : {small_dump(), sample("device-logs/hello.pw.log")}) {
    const Outcome told =
        run_with_fleet("diff in other --old-type Upload --fail-above 0", upload, other);
    CHECK(told.status == 0);
    CHECK(run_with_fleet("diff other in --new-type Upload --fail-above 0", upload, other).status ==
          0);
    const Outcome untold = run_with_fleet("diff in other --type Upload", upload, other);
    CHECK(untold.status == 1);
    CHECK(searchable(untold.err) == Contains("--old-type or --new-type"));
  }
}

TEST_CASE("an envelope's JSON does not pass a dump's ticks for microseconds" * NEEDS_PROTOC) {
  const std::string upload = as_profile(dump_of("device-logs/hello.pwticks.log"));
  CHECK(fleet_error("convert in --type Upload --to json", upload) ==
        Contains("its ticks would pass for microseconds; use --to binary"));
  CHECK(fleet_output("convert in --type Upload --to binary", upload) == upload);
}

TEST_CASE("a profile may lie as deep as --max-depth allows" * NEEDS_PROTOC) {
  const std::string upload = nested_fields({3}, 16000, as_profile(plain_profile()));
  CHECK(fleet_output("top in --type Upload", upload) == output_of("top in", plain_profile()));
  CHECK(fleet_error("top in --type Upload --max-depth 99", upload) == Contains("--max-depth"));
}

}  // namespace
}  // namespace envelope
}  // namespace profwire::test
