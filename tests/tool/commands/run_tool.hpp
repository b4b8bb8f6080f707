// Runs the tool in memory.
#pragma once

#include <doctest/doctest.h>

#include <sstream>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/memory_host.hpp"
#include "support/programs.hpp"
#include "tool/commands/run.hpp"

namespace profwire::test {

inline std::vector<std::string> words_of(const std::string& line) {
  std::vector<std::string> words;
  std::istringstream stream(line);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

inline Outcome run_on(MemoryHost& host, const std::string& line) {
  const int status = static_cast<int>(tool::run(words_of(line), host));
  return {status, host.out, host.err};
}

// `input` is both the file "in" and standard input.
inline Outcome run_tool(const std::string& line, const std::string& input = "") {
  MemoryHost host;
  host.files = {{"in", input}, {"-", input}};
  return run_on(host, line);
}

// The output of a run that must succeed.
inline std::string output_of(const std::string& line, const std::string& input) {
  const Outcome outcome = run_tool(line, input);
  INFO(line, ": ", outcome.err, outcome.out.substr(0, 300));
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

// The standard error of a run that must end with this status and print nothing else.
inline doctest::String error_of(const std::string& line, const std::string& input = "",
                                int status = 1) {
  const Outcome outcome = run_tool(line, input);
  INFO(line, ": ", outcome.err);
  CHECK(outcome.status == status);
  CHECK(outcome.out.empty());
  return outcome.err.c_str();
}

// Converts a string so that it can be compared with doctest::Contains.
inline doctest::String searchable(const std::string& text) { return text.c_str(); }

inline std::string sample(const char* name) { return read_bytes(data_path(name)); }

}  // namespace profwire::test
