#include "tool/logs/device_log.hpp"

namespace profwire::tool {

bool looks_like_device_log(std::string_view /*text*/) { return false; }

DeviceLog read_device_log(std::string_view /*text*/, GrowingArena& /*arena*/,
                          const DeviceLogOptions& /*options*/) {
  DeviceLog log;
  log.error = "device logs cannot be read yet";
  return log;
}

}  // namespace profwire::tool
