#include "tool/read/benchmark/benchmark.hpp"

#include "tool/read/benchmark/logged_message.hpp"
#include "tool/read/benchmark/table_profile.hpp"

namespace profwire::tool {

Readings read_benchmark_model(std::string_view text, const LogRequest& request) {
  Readings readings;
  const auto take = [&](std::size_t number, logs::ConsoleLog& log) {
    readings.push_back(logs::reading_of(number, log, request));
  };
  logs::ConsoleLog log;
  if (request.dump == every_dump) {
    if (!logs::read_every_benchmark_report(text, take)) logs::read_every_logged_message(text, take);
  } else if (logs::read_benchmark_tables(text, request.dump, log) ||
             logs::read_logged_message(text, request.dump, log)) {
    take(1, log);
  }
  return readings;
}

}  // namespace profwire::tool
