#include "tool/read/micro/micro.hpp"

#include "tool/read/micro/micro_profile.hpp"

namespace profwire::tool {

Readings read_micro_profiler(std::string_view text, const LogRequest& request) {
  logs::ConsoleLog log;
  Readings readings;
  if (logs::read_micro_tables(text,
                              request.dump == every_dump ? std::nullopt : request.dump,
                              log)) {
    readings.push_back(logs::reading_of(0, log, request));
  }
  return readings;
}

}  // namespace profwire::tool
