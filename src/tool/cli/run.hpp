// The whole tool as a function.
#pragma once

#include <string>
#include <vector>

#include "tool/cli/diagnostics.hpp"
#include "tool/cli/host.hpp"

namespace profwire::tool {

// `arguments` are those after the program's name:
//
//   MemoryHost host;
//   host.files["a.pb"] = bytes;
//   const ExitStatus status = run({"top", "a.pb"}, host);  // then see host.out and host.err
//
// The command runs on a stack with room for stack_bytes_per_level at each level of the input.
ExitStatus run(const std::vector<std::string>& arguments, Host& host);

}  // namespace profwire::tool
