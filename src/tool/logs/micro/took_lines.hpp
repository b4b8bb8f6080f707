// Log(): a line such as `CONV_2D took 1234 ticks (1 ms).` for each event, with no header. Older
// versions leave out the full stop, and so does a benchmark's total, whose tag is like `Run(1)`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tool/logs/micro/took_blocks.hpp"

namespace profwire::tool::logs {

struct DamagedLine {
  std::size_t line;
  std::string text;  // the doubt
};

struct TookBlocks {
  std::vector<MicroTable> blocks;
  std::vector<DamagedLine> damaged;
  std::string error;  // why there is no block, where the log has lines of this form
};

class TookLineReader {
 public:
  // Returns whether the line was its own.
  bool read(const LogLine& line);
  TookBlocks finish() &&;

 private:
  // A line that is damaged if its tag proves to be an event's.
  struct PartialLine {
    std::string tag;  // empty if it is damaged in any case
    std::size_t line;
    bool is_cut;
    bool follows_an_event = false;  // and is the start of another, but for its tag
  };

  void read_partial_line(std::string_view text, const LogLine& line);

  std::vector<TookLine> took_lines_;
  std::vector<PartialLine> partial_lines_;
  std::string error_;  // for a log with no whole line of this form
};

}  // namespace profwire::tool::logs
