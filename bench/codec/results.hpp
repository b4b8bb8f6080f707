// What was measured on one input.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "codec/contender.hpp"
#include "support/timing.hpp"

namespace profwire::bench {

struct Measurement {
  std::string library;
  std::string mode;
  Job job;
  Timing timing;
  std::size_t memory = 0;
};

struct FileResult {
  std::string name;
  std::size_t size = 0;
  std::vector<Measurement> measurements;

  // The library's fastest mode, or the one given; null if it did not run.
  const Measurement* find(Job job, const std::string& library, const std::string& mode = "") const;
  // How many times faster profwire is than the faster of libprotobuf and upb.
  double lead(Job job) const;
  // That in words, which leave out upb if it did not run.
  std::string rivals() const;
};

}  // namespace profwire::bench
