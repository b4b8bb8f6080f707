// A profile as a field of the user's own message. It runs on each engine.
#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/codec/stream_writer.hpp>

#include "firmware/scripted_recorder.hpp"
#include "support/programs.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {

using tflite_profiling::BenchmarkProfilingData;

struct Upload {
  Optional<Str> device;
  Box<BenchmarkProfilingData> profile;
  Optional<std::uint32_t> battery;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Upload>) {
  return proto2("Upload",
                field<1, &Upload::device>("device"),
                field<2, &Upload::profile>("profile"),
                field<3, &Upload::battery>("battery"));
}

namespace {

// `write` takes the StreamWriter of the field `profile`.
template <class Write>
Result<std::size_t> send_upload(const Write& write, std::string& bytes) {
  const auto write_upload = [&](auto& upload) {
    upload.set(&Upload::device, "probe-7");
    upload.set(&Upload::profile, write);
    upload.set(&Upload::battery, 88);
  };
  return encode_stream<Upload>(write_upload, append_to(bytes));
}

// Runs protoc on an Upload whose field `profile` has this type.
std::string protoc_on_upload(const std::string& option, const std::string& type,
                             const std::string& input) {
  const TemporaryFolder folder;
  const std::string schema =
      "syntax = 'proto2'; import 'tflite_profiling.proto'; message Upload {"
      "optional string device = 1; optional " +
      type +
      " profile = 2;"
      "optional uint32 battery = 3; }";
  const std::string file = folder.write("upload.proto", schema);
  return run_protoc("-I" + shell_word(folder.path("")) + " --" + option + "=Upload " +
                        shell_word(file),
                    "Upload",
                    input);
}

TEST_CASE("a profile in an envelope has the bytes of stream_profile" * NEEDS_PROTOC) {
  ScriptedRecorder recorder(480000000);
  recorder.op("AllocateTensors", 4800);
  recorder.set_arena_bytes(2048);
  recorder.begin_run();
  {
    const ScopedStage stage(recorder, "front end");
    recorder.op("CONV_2D", 480 * 77);
  }
  recorder.end_run();
  ProfileOptions options;
  options.model_name = "kws";
  std::string bytes;
  REQUIRE(
      send_upload([&](auto& profile) { write_profile(recorder, profile, options); }, bytes).ok());

  std::string escaped;
  for (const char c : recorder.streamed(options)) {
    const auto byte = static_cast<unsigned char>(c);
    escaped += {'\\', 'x', "0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
  }
  CHECK(bytes == protoc_on_upload("encode",
                                  "bytes",
                                  "device: 'probe-7' profile: '" + escaped + "' battery: 88"));

  const std::string text =
      protoc_on_upload("decode", "tflite.profiling.BenchmarkProfilingData", bytes);
  for (const char* part : {"model_name: \"kws\"", "sum: 77\n", "7: 2048\n", "battery: 88\n"}) {
    CAPTURE(part);
    CHECK(text.find(part) != std::string::npos);
  }
}

TEST_CASE("a profile in an envelope is the whole field, and must hold still") {
  ScriptedRecorder recorder;
  std::string bytes;
  const auto named_before = [&](auto& profile) {
    profile.set(&BenchmarkProfilingData::model_name, "kws");
    write_profile(recorder, profile);
  };
  const auto named_after = [&](auto& profile) {
    write_profile(recorder, profile);
    profile.set(&BenchmarkProfilingData::model_name, "kws");
  };
  const auto growing = [&](auto& profile) {
    recorder.op("ADD", 1);
    write_profile(recorder, profile);
  };
  CHECK(send_upload(named_before, bytes).status().code() == StatusCode::malformed);
  CHECK(send_upload(named_after, bytes).status().code() == StatusCode::malformed);
  CHECK(send_upload(growing, bytes).status().code() == StatusCode::size_changed);
}

}  // namespace
}  // namespace profwire::test
