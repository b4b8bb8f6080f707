// Single lines of what TFLite Micro's profiler prints. Each may follow a timestamp or the like.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace profwire::tool::logs {

struct Event {
  std::string tag;
  std::uint32_t ticks = 0;

  bool never_ended() const { return ticks == UINT32_MAX; }
  friend bool operator==(const Event& a, const Event& b) {
    return a.ticks == b.ticks && a.tag == b.tag;
  }
};

// Log(): `CONV_2D took 1234 ticks (1 ms).` Removes it, and all before it, from the line.
std::optional<Event> take_sentence(std::string_view& line);
// Whether a line that is no such sentence has enough of one to be a damaged one.
bool resembles_sentence(std::string_view line);

// LogCsv(): `"Event","Tag","Ticks"`, then `0,CONV_2D,1234`. The header yields the separator, which
// a spreadsheet may have changed.
std::optional<char> event_header(std::string_view line);
struct EventRow {
  std::uint64_t index = 0;
  Event event;
};
std::optional<EventRow> event_row(std::string_view line, char separator, std::uint64_t expected);

// LogTicksPerTagCsv(): `"Unique Tag","Total ticks...`, then `CONV_2D, 1234`, then a total.
std::optional<char> tag_header(std::string_view line);
std::optional<Event> tag_row(std::string_view line, char separator);
bool is_tag_total(std::string_view line);

// Without spaces, quotes and control characters at either end.
std::string_view trimmed(std::string_view text);

}  // namespace profwire::tool::logs
