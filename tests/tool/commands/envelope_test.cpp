// A profile in a message of --schema gives the report that it gives as a file of its own.
#include <string>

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
                                      as_any("\xFF", "other.Thing") + as_any(profile),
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
        Contains("profile twice"));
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
        Contains("if blobs[1] is one, declare it"));
  CHECK(fleet_error(gate, as_blob(dump) + as_blob(plain_profile())) ==
        Contains("blobs[1] is not read"));
  CHECK(fleet_error(gate, as_blob(dump) + as_blob(dump.substr(0, dump.size() / 2))) ==
        Contains("cut off"));
  CHECK(fleet_error(gate, as_profile(dump) + payload_field(20, dump)) ==
        Contains("(field 20) is not read"));
  CHECK(fleet_error(gate, as_profile(dump) + payload_field(20, "text"), 0) ==
        Contains("such as (field 20), are not searched"));
}

TEST_CASE("an envelope with no profile, or a damaged one, is an error" * NEEDS_PROTOC) {
  const doctest::String none = fleet_error("top in --type Upload", payload_field(1, "d"));
  CHECK(none == Contains("fleet.Upload holds no profile"));
  CHECK(none == Contains("tflite.profiling.BenchmarkProfilingData, caffe2.ProfDAGProtos"));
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
        Contains("its ticks would pass for microseconds"));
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
