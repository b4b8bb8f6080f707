// From a whole dump's header and payload to a profile and its facts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

struct DumpHeader {
  std::uint64_t runs = 0;
  std::uint64_t dropped_events = 0;
  std::uint64_t tick_hz = 0;  // 0 when the payload holds only ticks
  bool has_ticks = false;     // beside the microseconds
  std::uint64_t span_percent =
      0;  // of the counter's period that the longest op took, if it was much
};

// Nothing if a required key is missing. Keys that a later release adds are passed over.
std::optional<DumpHeader> read_dump_header(std::string_view text);

void read_dump_payload(const DumpHeader& header, std::string_view payload, ConsoleLog& log);

}  // namespace profwire::tool::logs
