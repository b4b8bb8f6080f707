// JSON against Python's json_format.
#include <algorithm>
#include <string>

#include <doctest/doctest.h>

#include "formats/text/any_message.hpp"
#include "formats/text/samples.hpp"
#include "support/files.hpp"
#include "support/programs.hpp"
#include "support/temporary_folder.hpp"

namespace profwire::test {
namespace {

const bool lacks_python = sizeof PROFWIRE_PYTHON == 1 || !has_protoc();

// Has Python read our JSON for each sample and write its own; the files are named by index.
void exchange_with_python(const TemporaryFolder& folder, const std::vector<Sample>& samples,
                          const JsonOptions& options) {
  const std::string legacy = "tensorflow.tfprof.OpLog";
  run_protoc("--include_imports -o" + shell_word(folder.path("legacy")), legacy);
  run_protoc("--include_imports -o" + shell_word(folder.path("today")), proto3_type);
  std::string jobs;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    const std::string name = std::to_string(i);
    folder.write(name + ".pb", sample.binary);
    folder.write(name + ".ours.json",
                 AnyMessage::from_binary(sample.type, sample.binary).json(options));
    jobs += folder.path(sample.type == legacy ? "legacy" : "today") + '\t' + sample.type + '\t' +
            folder.path(name) + '\n';
  }
  shell_output(shell_word(PROFWIRE_PYTHON) + ' ' +
                   shell_word(source_path("tests/formats/text/json_peer.py")),
               jobs);
}

void check_both_ways_with_python(const std::vector<Sample>& samples,
                                 const JsonOptions& options = {}) {
  REQUIRE(!samples.empty());
  const TemporaryFolder folder;
  exchange_with_python(folder, samples, options);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const Sample& sample = samples[i];
    INFO(sample.name);
    const std::string path = folder.path(std::to_string(i));
    const std::string expected = AnyMessage::from_binary(sample.type, sample.binary).binary();
    const std::string their_binary = read_bytes(path + ".theirs.pb");
    const std::string their_json = read_bytes(path + ".theirs.json");
    CHECK((AnyMessage::from_binary(sample.type, their_binary).binary() == expected));
    CHECK((AnyMessage::from(Form::json, sample.type, their_json).binary() == expected));
  }
}

TEST_CASE("Python reads our JSON for the samples and for every feature, and we read its" *
          doctest::skip(lacks_python)) {
  std::vector<Sample> samples = readable_samples(sample_files());
  for (const Sample& sample : every_feature_samples()) samples.push_back(sample);
  check_both_ways_with_python(samples);
}

TEST_CASE("Python reads compact JSON with the declared names" * doctest::skip(lacks_python)) {
  JsonOptions options;
  options.compact = true;
  options.proto_names = true;
  check_both_ways_with_python(every_feature_samples(), options);
}

TEST_CASE("Python reads our JSON for the shared corpus up to 400 KB, and we read its" *
          doctest::skip(lacks_python || shared_path("").empty())) {
  std::vector<Sample> samples = readable_samples(shared_files());
  const auto takes_long = [](const Sample& sample) { return sample.binary.size() > 400'000; };
  samples.erase(std::remove_if(samples.begin(), samples.end(), takes_long), samples.end());
  check_both_ways_with_python(samples);
}

TEST_CASE("JSON is laid out as Python lays it out" * doctest::skip(lacks_python)) {
  const Sample sample{"",
                      "tflite.profiling.BenchmarkProfilingData",
                      read_bytes(data_path("tflite/tiny_builtin.pb"))};
  const TemporaryFolder folder;
  exchange_with_python(folder, {sample}, {});
  CHECK(read_bytes(folder.path("0.ours.json")) == read_bytes(folder.path("0.theirs.json")) + '\n');
}

TEST_CASE("Python reads our JSON for a string that is not UTF-8" * doctest::skip(lacks_python)) {
  const std::string binary =
      AnyMessage::from(Form::text, proto2_type, R"(a_string: "a\377\303\251\342\202")").binary();
  const TemporaryFolder folder;
  folder.write("ours.json", AnyMessage::from_binary(proto2_type, binary).json());
  CHECK(shell_output(shell_word(PROFWIRE_PYTHON) + " -m json.tool --compact " +
                     shell_word(folder.path("ours.json"))) ==
        R"({"aString":"a\ufffd\u00e9\ufffd\ufffd"})"
        "\n");
}

}  // namespace
}  // namespace profwire::test
