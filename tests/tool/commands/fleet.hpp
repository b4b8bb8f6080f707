// Runs the tool and protoc with the messages of fleet.proto and of the project's other schemas.
#pragma once

#include <string>

#include "tool/commands/run_tool.hpp"

namespace profwire::test {

inline std::string fleet_protoc(const std::string& option, const std::string& input = "") {
  return run_protoc("-I" + shell_word(source_path("tests/tool/commands")) + ' ' + option +
                        " fleet.proto fleet_legacy.proto",
                    "",
                    input);
}

inline const std::string& fleet_set() {
  static const std::string set = fleet_protoc("--include_imports --descriptor_set_out=/dev/stdout");
  return set;
}

// `input` is the file "in", and `other` the file "other".
inline Outcome run_with_fleet(const std::string& line, const std::string& input,
                              const std::string& other = "") {
  MemoryHost host;
  host.files = {{"in", input}, {"other", other}, {"set", fleet_set()}};
  return run_on(host, line + " --schema set");
}

// The output of a run that must succeed with no warning.
inline std::string fleet_output(const std::string& line, const std::string& input) {
  const Outcome outcome = run_with_fleet(line, input);
  INFO(line, ": ", outcome.err, outcome.out.substr(0, 300));
  CHECK(outcome.status == 0);
  CHECK(outcome.err.empty());
  return outcome.out;
}

// The standard error of a run that must end with this status.
inline doctest::String fleet_error(const std::string& line, const std::string& input,
                                   int status = 1) {
  const Outcome outcome = run_with_fleet(line, input);
  INFO(line, ": ", outcome.err);
  CHECK(outcome.status == status);
  return searchable(outcome.err);
}

}  // namespace profwire::test
