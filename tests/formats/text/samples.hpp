// The messages that protoc and Python are given to judge.
#pragma once

#include <string>
#include <vector>

#include "support/files.hpp"

namespace profwire::test {

struct Sample {
  std::string name;
  std::string type;
  std::string binary;
};

// Returns the files that libprotobuf can read with its default limits.
std::vector<Sample> readable_samples(const std::vector<CorpusFile>& files);
// full2.txtpb, full3.txtpb and many floats, as protoc encodes them.
std::vector<Sample> every_feature_samples();

}  // namespace profwire::test
