// From a whole dump's header and payload to a profile and its facts.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "tool/common/log_facts.hpp"
#include "tool/logs/console_log.hpp"

namespace profwire::tool::logs {

struct DumpHeader {
  LogFacts facts;
  bool has_op_ticks = false;
  std::uint64_t span_percent = 0;
};

// Nothing if a required key is missing. Keys that a later release adds are passed over.
std::optional<DumpHeader> read_dump_header(std::string_view text);

void read_dump_payload(const DumpHeader& header, std::string_view payload, ConsoleLog& log);

}  // namespace profwire::tool::logs
