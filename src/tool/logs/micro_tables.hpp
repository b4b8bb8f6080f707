// Finding the tables of TFLite Micro's profiler in a log.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tool/logs/micro_lines.hpp"

namespace profwire::tool::logs {

struct Table {
  std::size_t first_line = 0;
  std::size_t last_line = 0;
  std::vector<Event> events;
  std::string fault;  // why it cannot be trusted; empty if it can
};

struct MicroTables {
  std::vector<Table> per_event;  // LogCsv()
  std::vector<Table> sentences;  // Log(), which has no header: one for each block of adjacent lines
  std::vector<Table> per_tag;    // LogTicksPerTagCsv()
  std::vector<std::size_t> damaged_sentences;
  std::size_t last_line = 0;  // of the log, not counting blank ones

  bool empty() const { return per_event.empty() && sentences.empty() && per_tag.empty(); }
};

MicroTables find_tables(std::string_view log);

}  // namespace profwire::tool::logs
