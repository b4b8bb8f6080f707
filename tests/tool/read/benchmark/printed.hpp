// Helpers for the tests of benchmark_model's output.
#pragma once

#include <cstddef>
#include <string>

#include <doctest/doctest.h>

#include "support/files.hpp"
#include "support/text.hpp"
#include "tool/read/read_log.hpp"

namespace profwire::test {

inline std::string printed(const std::string& name) {
  return read_bytes(data_path("benchmark_model/" + name));
}

inline std::string pasted(const std::string& name) {
  return read_bytes(data_path("inputs/readers/" + name));
}

inline double total_of(const ReadLog& read) {
  INFO(read.result.error);
  REQUIRE(read.ok());
  return read.profile().run().total(tool::Metric::time);
}

// The text up to the first line with `mark`.
inline std::string before(const std::string& text, const char* mark) {
  return text.substr(0, text.rfind('\n', text.find(mark)) + 1);
}

// The text from the first line with `mark` on.
inline std::string from(const std::string& text, const char* mark) {
  return text.substr(before(text, mark).size());
}

}  // namespace profwire::test
