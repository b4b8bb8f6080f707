// Reading a pipe, a terminal or a serial port.
#pragma once

#include <string>

#include "tool/common/host.hpp"
#include "tool/common/options.hpp"

namespace profwire::tool {

// To its end, or with --dump N only through the line that ends that dump. Where dump 1 had
// begun before the reading did, --dump 1 becomes --dump 2.
Status read_live_input(const std::string& path, InputOptions& options, Host& host,
                       detail::HeapBuffer& bytes);

}  // namespace profwire::tool
