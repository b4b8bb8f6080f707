// From the lines of Log() to blocks: those that no other output parts, or that add up to the total
// which a benchmark has printed before them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "tool/logs/micro/table.hpp"

namespace profwire::tool::logs {

struct TookLine {
  Event event;
  std::size_t ordinal;  // as a LogLine's
  bool has_full_stop;
};

class BlockBuilder {
 public:
  // Of these lines, each is then added as one or the other.
  explicit BlockBuilder(const std::vector<TookLine>& lines);
  void add_event(TookLine line);
  void add_total(Event total, bool is_of_one_run);

  std::vector<MicroTable> finish() &&;

 private:
  void close_block();

  std::vector<MicroTable> blocks_;
  std::size_t narrowest_gap_ = SIZE_MAX;
  bool is_open_ = false;
  bool has_ops_with_total_ = false;
  bool has_ops_without_total_ = false;
  std::size_t last_ordinal_ = 0;
  std::optional<Event> total_;  // of the open block, or of the next
  std::uint64_t sum_ = 0;
};

}  // namespace profwire::tool::logs
