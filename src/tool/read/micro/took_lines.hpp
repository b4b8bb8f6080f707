// Parses the lines that Log() prints, one for each event and with no header. They are called took
// lines here:
//
//   KeywordRunNIerations(1) took 1528 ticks (0 ms)      a benchmark's total for 1 run
//   QUANTIZE took 138 ticks (0 ms).                     an event
//   SVDF took 1390 ticks (0 ms).
//
// The full stop tells an event from a total, except in older versions, which never print it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tool/read/micro/took_blocks.hpp"

namespace profwire::tool::logs {

struct DamagedLine {
  std::size_t line;
  std::string text;  // the text of the doubt
};

struct TookBlocks {
  std::vector<MicroTable> blocks;
  std::vector<DamagedLine> damaged;
  std::string error;  // why there is no block, if the log has lines that resemble took lines
};

class TookLineReader {
 public:
  // Returns whether the line held a complete took line.
  bool read(const LogLine& line);
  TookBlocks finish() &&;

 private:
  // An incomplete took line, such as `ADD took 400 ti`. It may be the program's own message, so it
  // counts as damage only if, once the whole log is read, its tag proves to be an event's.
  struct PartialLine {
    std::string tag;  // empty if the line counts as damage whatever its tag
    std::size_t line;
    bool is_cut;  // it ends the log, with no line end
    // It directly follows a took line, and breaks off no later than the word "ticks".
    bool follows_an_event = false;
  };

  void read_partial_line(std::string_view text, const LogLine& line);

  std::vector<TookLine> took_lines_;
  std::vector<PartialLine> partial_lines_;
  std::string error_;  // reported only if the log has no complete took line
};

}  // namespace profwire::tool::logs
