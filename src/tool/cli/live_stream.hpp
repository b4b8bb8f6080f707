// Pipes, terminals and serial ports, which are read with no buffer in between so that nothing
// waits.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "tool/common/host.hpp"

namespace profwire::tool {

// As Host describes them.
bool is_live_stream(const std::string& path);
Status read_live_stream(const std::string& path, Interrupt interrupt,
                        const std::function<bool(std::string_view)>& take);

}  // namespace profwire::tool
