#include "tool/read/micro/took_blocks.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "tool/read/console/lines.hpp"
#include "tool/read/micro/tags.hpp"

namespace profwire::tool::logs {

// A log may be double-spaced, so only a gap wider than the narrowest separates two blocks.
BlockBuilder::BlockBuilder(const std::vector<TookLine>& lines) {
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::size_t gap = lines[i].event.line - lines[i - 1].event.line;
    if (gap != 0) narrowest_gap_ = std::min(narrowest_gap_, gap);
  }
}

void BlockBuilder::add_event(TookLine line) {
  const bool is_adjacent = is_open_ && line.ordinal <= last_ordinal_ + 1 &&
                           line.event.line - blocks_.back().last_line <= narrowest_gap_;
  const bool falls_short = is_open_ && total_ && sum_ < total_->time;
  if (!is_adjacent && !falls_short) {
    if (is_open_) close_block();
    blocks_.push_back({line.event.line, line.event.line});
    blocks_.back().has_benchmark_total = total_.has_value();
    is_open_ = true;
    sum_ = 0;
  }
  has_ops_without_total_ = has_ops_without_total_ || (!total_ && looks_like_an_op(line.event.tag));
  has_ops_with_total_ = has_ops_with_total_ || total_;
  sum_ += line.event.time;
  last_ordinal_ = line.ordinal;
  blocks_.back().last_line = line.event.line;
  blocks_.back().events.push_back(std::move(line.event));
}

// Upstream's benchmarks print a run's total before its ops. Once ops have come without a total
// before them, this program evidently prints totals afterwards, and a total only ends the block.
void BlockBuilder::add_total(Event total, bool is_of_one_run) {
  has_ops_without_total_ = has_ops_without_total_ || (is_open_ && !total_ && sum_ == total.time);
  close_block();
  if (is_of_one_run && !has_ops_without_total_) total_ = std::move(total);
}

std::vector<MicroTable> BlockBuilder::finish() && {
  close_block();
  // A total with no ops after it leaves an empty block with a fault. That shows a loss only if
  // other totals do have ops after them.
  const auto is_empty = [](const MicroTable& block) { return block.events.empty(); };
  if (std::all_of(blocks_.begin(), blocks_.end(), is_empty) ||
      (has_ops_without_total_ && !has_ops_with_total_)) {
    blocks_.erase(std::remove_if(blocks_.begin(), blocks_.end(), is_empty), blocks_.end());
  }
  return std::move(blocks_);
}

void BlockBuilder::close_block() {
  if (total_ && !is_open_) {
    blocks_.push_back(
        {total_->line, total_->line, {}, 0, "the ops after its total are lost or cut off"});
    blocks_.back().has_benchmark_total = true;
  }
  if (is_open_ && total_ && static_cast<std::uint32_t>(sum_) != total_->time) {
    blocks_.back().damage = "adds up to " + std::to_string(sum_) + " ticks, and not to the " +
                            std::to_string(total_->time) + " of " + log_line(total_->line) +
                            ", as if a line were lost or damaged";
  }
  is_open_ = false;
  total_.reset();
}

}  // namespace profwire::tool::logs
