// Decoding and encoding, beside each peer that the build found.
// --large adds a profile of 100 MB, made by repeating the last file: encoded messages, one after
// another, read as one with all their lists joined.
#include <cstdio>
#include <cstring>
#include <memory>

#include "codec/contender.hpp"
#include "codec/report.hpp"
#include "support/input_file.hpp"
#include "support/timing.hpp"

namespace profwire::bench {
namespace {

Input read_input(const std::string& argument) {
  const std::size_t equals = argument.find('=');
  const std::string path = argument.substr(equals + 1);
  return {file_name_of(path), argument.substr(0, equals), contents_of(path)};
}

// Written out again by libprotobuf, so that it is one message as a producer would write it.
Input enlarged(const Input& input) {
  Input large{"100 MB of " + input.name, input.type, {}};
  while (large.bytes.size() < 100000000) large.bytes += input.bytes;
  Contenders contenders;
  add_libprotobuf(large, contenders);
  large.bytes = contenders.front().result();
  return large;
}

void add_memcpy(const Input& input, Contenders& contenders) {
  const auto output = std::make_shared<std::string>(input.bytes);
  const auto copy = [output, &input] {
    std::memcpy(output->data(), input.bytes.data(), input.bytes.size());
  };
  contenders.push_back({"memcpy", "", Job::decode, copy, nullptr});
}

FileResult measure(const Input& input) {
  Contenders contenders;
  add_profwire(input, contenders);
  add_libprotobuf(input, contenders);
  if constexpr (WITH_UPB) add_upb(input, contenders);
  if constexpr (WITH_NANOPB) add_nanopb(input, contenders);
  if constexpr (WITH_PROTOZERO) add_protozero(input, contenders);
  add_memcpy(input, contenders);

  std::vector<Work> runs;
  for (const Contender& contender : contenders) runs.push_back(contender.run);
  const std::vector<Timing> timings =
      time_interleaved(runs, input.bytes.size() > 50000000 ? 5 : 21);

  FileResult result{input.name, input.bytes.size(), {}};
  for (std::size_t i = 0; i < contenders.size(); ++i) {
    const Contender& contender = contenders[i];
    require(!contender.result || same_message(input, contender.result()),
            (contender.library + " gives the right message for " + input.name).c_str());
    result.measurements.push_back(
        {contender.library, contender.mode, contender.job, timings[i], contender.memory});
  }
  return result;
}

int usage() {
  std::fputs("usage: codec_bench [--chart FILE.svg] [--large] TYPE=FILE...\n", stderr);
  return 2;
}

const char* state_of(bool present) { return present ? "present" : "skipped (not found)"; }

}  // namespace
}  // namespace profwire::bench

int main(int argc, char** argv) {
  using namespace profwire::bench;
  std::string chart;
  bool large = false;
  std::vector<Input> inputs;
  for (int i = 1; i < argc; ++i) {
    const std::string argument = argv[i];
    if (argument == "--chart" && i + 1 < argc) {
      chart = argv[++i];
    } else if (argument == "--large") {
      large = true;
    } else if (argument.find('=') != std::string::npos) {
      inputs.push_back(read_input(argument));
    } else {
      return usage();
    }
  }
  if (inputs.empty()) return usage();
  if (large) inputs.push_back(enlarged(inputs.back()));

  std::printf("libprotobuf %s; upb %s; nanopb %s; protozero %s.\n",
              libprotobuf_version().c_str(),
              state_of(WITH_UPB),
              state_of(WITH_NANOPB),
              state_of(WITH_PROTOZERO));
  std::vector<FileResult> results;
  results.reserve(inputs.size());
  for (const Input& input : inputs) results.push_back(measure(input));
  print_tables(results);
  if (!chart.empty()) write_chart(results, chart);
}
