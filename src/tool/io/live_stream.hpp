// Reads pipes, terminals and serial ports. It bypasses the buffering of stdio, so that bytes are
// passed on as soon as they arrive.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tool/io/host.hpp"

namespace profwire::tool {

// These implement Host::may_stay_open and Host::read_as_it_comes.
bool is_live_stream(const std::string& path);
Status read_live_stream(const std::string& path, Interrupt interrupt,
                        const std::function<bool(std::string_view)>& take);

}  // namespace profwire::tool
