// A program with a schema of its own. It checks the declaration, fuzzes it through hooks that it
// defines itself, and keeps its outputs in a tf.Example. Its argument is upload.desc.
// Never edit this file: later releases must pass it as it is.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include <profwire/document.hpp>
#include <profwire/formats/check_declaration.hpp>
#include <profwire/fuzzing.hpp>
#include <profwire/schemas/tf_example.hpp>
#include <profwire/schemas/tflite_profiling.hpp>

#include "tensorflow/core/example/example.pb.h"
#include "tensorflow/core/example/feature.pb.h"

namespace pw = profwire;

namespace acme {

// upload.proto has the device as field 1.
template <std::uint32_t DeviceNumber>
struct Upload {
  pw::Str device;
  pw::Box<pw::tflite_profiling::BenchmarkProfilingData> profile;
  pw::UnknownFields unknown_fields;
};

template <std::uint32_t DeviceNumber>
constexpr auto describe(pw::Type<Upload<DeviceNumber>>) {
  return pw::proto3("acme.Upload",
                    pw::field<DeviceNumber, &Upload<DeviceNumber>::device>("device"),
                    pw::field<2, &Upload<DeviceNumber>::profile>("profile"));
}

}  // namespace acme

namespace {

using Upload = acme::Upload<1>;

int failures = 0;

void check(bool holds, const char* promise) {
  if (holds) return;
  std::printf("FAILED: %s\n", promise);
  ++failures;
}

void check_the_declaration(const char* path) {
  std::string set;
  check(pw::read_file(path, set).ok(), "the descriptor set is there");
  check(pw::check_declaration<Upload>(set).empty(), "a right declaration has no difference");
  check(!pw::check_declaration<acme::Upload<3>>(set).empty(), "a wrong number is a difference");
}

int with_a_profile = 0;

void body(const Upload& upload) {
  if (upload.profile.has_value()) ++with_a_profile;
  if (upload.device.empty()) pw::fuzzing::reject_input();
}

void drive_the_hooks() {
  pw::fuzzing::Options<Upload> options;
  options.unlisted_enum_numbers = false;
  options.add_any_type<pw::tflite_profiling::OpProfileData>();
  const std::uint8_t named[] = {0x0a, 0x01, 'a'};
  const std::uint8_t unnamed[] = {0x12, 0x00};
  check(pw::fuzzing::libfuzzer_run(named, sizeof named, body, options) == 0, "an input is kept");
  pw::fuzzing::libfuzzer_run(unnamed, sizeof unnamed, body, options);
  check(with_a_profile == 1, "the body gets the decoded message, and may reject it");

  with_a_profile = 0;
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::uint8_t mutant[256] = {};
    std::copy(named, named + sizeof named, mutant);
    std::size_t size =
        pw::fuzzing::libfuzzer_mutate(mutant, sizeof named, sizeof mutant, seed, options);
    pw::fuzzing::libfuzzer_run(mutant, size, body, options);
    std::uint8_t child[256] = {};
    size = pw::fuzzing::libfuzzer_cross_over(mutant,
                                             size,
                                             unnamed,
                                             sizeof unnamed,
                                             child,
                                             sizeof child,
                                             seed,
                                             options);
    check(pw::Document<Upload>().decode(pw::Bytes(child, size)).ok(), "a child decodes");
  }
  check(with_a_profile > 0, "mutations add a submessage");
}

void keep_an_example() {
  tensorflow::Example written;
  auto& features = *written.mutable_features()->mutable_feature();
  features["scores"].mutable_float_list()->add_value(0.5F);
  pw::Document<pw::tf::Example> read;
  check(read.decode(written.SerializeAsString()).ok(), "the struct reads the stand-in's bytes");
  const pw::tf::Feature* scores = read->features->feature.get("scores");
  check(scores != nullptr && scores->kind.get(pw::tf::Feature::float_list).value[0] > 0.4F,
        "a feature keeps its values");
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  check_the_declaration(argv[1]);
  drive_the_hooks();
  keep_an_example();
  return failures == 0 ? 0 : 1;
}
