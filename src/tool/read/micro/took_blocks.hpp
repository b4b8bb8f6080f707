// Groups the lines of Log() into blocks. A block is a series of adjacent took lines, so a blank
// line or other output ends it. After a benchmark's total, however, the block goes on until its
// events reach that total:
//
//   Run(1) took 1020 ticks (1 ms)
//   CONV_2D took 1000 ticks (1 ms).
//   wifi: connected                      does not end the block, as 20 ticks are missing
//   ADD took 20 ticks (0 ms).
//
// A block without such a total need not be one run; run_starts.hpp sees to that.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tool/read/micro/table.hpp"

namespace profwire::tool::logs {

struct TookLine {
  Event event;
  std::size_t ordinal;  // see LogLine::ordinal
  bool has_full_stop;
};

class BlockBuilder {
 public:
  // This only measures how the lines are spaced. The caller then passes each of them, in order, to
  // add_event() or add_total().
  explicit BlockBuilder(const std::vector<TookLine>& lines);
  void add_event(TookLine line);
  void add_total(Event total, bool is_of_one_run);

  std::vector<MicroTable> finish() &&;

 private:
  void close_block();

  std::vector<MicroTable> blocks_;
  std::size_t narrowest_gap_ = SIZE_MAX;  // the least distance between two took lines, in lines
  bool is_open_ = false;
  bool has_ops_with_total_ = false;
  bool has_ops_without_total_ = false;
  std::size_t last_ordinal_ = 0;
  std::optional<Event> total_;  // the benchmark's total for the open block, or for the next
  std::uint64_t sum_ = 0;       // the ticks in the open block
};

}  // namespace profwire::tool::logs
