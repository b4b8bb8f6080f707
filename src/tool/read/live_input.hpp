// Reads a pipe, a terminal or a serial port into memory. Such input may never end.
#pragma once

#include <string>

#include "tool/common/options.hpp"
#include "tool/io/host.hpp"

namespace profwire::tool {

// Reads to the end of the input, or with --dump N only through the line that ends that dump. If
// dump 1 had begun before the reading did, this changes options.dump from 1 to 2.
Status read_live_input(const std::string& path, InputOptions& options, Host& host,
                       detail::HeapBuffer& bytes);

}  // namespace profwire::tool
