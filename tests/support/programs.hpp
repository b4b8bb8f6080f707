// Running the shell, and through it the real protoc.
#pragma once

#include <string>

namespace profwire::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

// As one word for the shell.
std::string shell_word(const std::string& text);

Outcome run_shell(const std::string& script, const std::string& input = "");
// What the script prints; throws if it fails.
std::string shell_output(const std::string& script, const std::string& input = "");

// Whether the build found it.
bool has_protoc();
// protoc with `option` and the .proto files that hold `type`.
std::string run_protoc(const std::string& option, const std::string& type,
                       const std::string& input = "");
// What protoc --descriptor_set_out makes of those files, or of one with this text.
std::string protoc_set_with(const std::string& type);
std::string protoc_set_of(const std::string& proto);
std::string protoc_decode(const std::string& type, const std::string& binary);
std::string protoc_encode(const std::string& type, const std::string& text);

}  // namespace profwire::test

// For a TEST_CASE that runs protoc; without one it is reported as skipped.
#define NEEDS_PROTOC doctest::skip(!profwire::test::has_protoc())
