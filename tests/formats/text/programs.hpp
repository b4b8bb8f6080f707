// The real protoc, and other programs, as judges.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace profwire::test {

// As one word for the shell.
std::string shell_word(const std::string& text);

// What the command prints when it reads `input`; throws if it fails.
std::string output_of(const std::string& command, const std::string& input = "");

// protoc with `option` and the .proto files that hold `type`.
std::string run_protoc(const std::string& option, const std::string& type,
                       const std::string& input = "");
std::string protoc_decode(const std::string& type, const std::string& binary);
std::string protoc_encode(const std::string& type, const std::string& text);

struct Sample {
  std::string name;
  std::string type;
  std::string binary;
};

// Those of the files that libprotobuf reads with its default limits.
std::vector<Sample> readable_samples(const std::vector<CorpusFile>& files);
// full2.txtpb, full3.txtpb and many floats, as protoc encodes them.
std::vector<Sample> every_feature_samples();

}  // namespace profwire::test

// The build says which programs it found; without one, a TEST_CASE is reported as skipped.
#define NEEDS_PROTOC doctest::skip(sizeof PROFWIRE_PROTOC == 1)
#define NEEDS_PROTOC_AND_SHARED_DIR \
  doctest::skip(sizeof PROFWIRE_PROTOC == 1 || profwire::test::shared_path("").empty())
