// Runs the whole tool as a function, so that tests and fuzzers can call it without a process.
#pragma once

#include <string>
#include <vector>

#include "tool/io/diagnostics.hpp"
#include "tool/io/host.hpp"

namespace profwire::tool {

// `arguments` are those after the program's name:
//
//   MemoryHost host;
//   host.files["a.pb"] = bytes;
//   const ExitStatus status = run({"top", "a.pb"}, host);  // then see host.out and host.err
//
// Whatever reads a deep input, commands included, runs on a stack that is sized for it: see
// stack.hpp.
ExitStatus run(const std::vector<std::string>& arguments, Host& host);

}  // namespace profwire::tool
