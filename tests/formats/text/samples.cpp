#include "formats/text/samples.hpp"

#include <random>

#include "formats/text/any_message.hpp"
#include "support/files.hpp"
#include "support/programs.hpp"

namespace profwire::test {
namespace {

// Floats and doubles with any number of digits, over their whole range and around 1.
std::string many_floats() {
  std::mt19937_64 random(1);
  std::string text = "lists {\n";
  for (int i = 0; i < 2000; ++i) {
    const auto digits = [&](std::size_t most) {
      return std::to_string(random()).substr(0, 1 + random() % most);
    };
    const auto exponent = [&](int lowest, unsigned count) {
      return 'e' + std::to_string(lowest + static_cast<int>(random() % count)) + '\n';
    };
    text += "floats: 0." + digits(9);
    text += i % 2 == 0 ? exponent(-45, 85) : exponent(-6, 18);
    text += "doubles: -0." + digits(18);
    text += i % 2 == 0 ? exponent(-324, 634) : exponent(-6, 26);
  }
  return text + "}\n";
}

}  // namespace

std::vector<Sample> readable_samples(const std::vector<CorpusFile>& files) {
  std::vector<Sample> samples;
  for (const CorpusFile& file : files) {
    if (file.libprotobuf_reads) samples.push_back({file.name, file.type, read_bytes(file.path)});
  }
  return samples;
}

std::vector<Sample> every_feature_samples() {
  const auto from_file = [](const std::string& name, const char* type) {
    return Sample{name,
                  type,
                  protoc_encode(type, read_bytes(source_path("tests/formats/text/" + name)))};
  };
  return {from_file("full2.txtpb", proto2_type),
          from_file("full3.txtpb", proto3_type),
          {"many floats", proto3_type, protoc_encode(proto3_type, many_floats())}};
}

}  // namespace profwire::test
