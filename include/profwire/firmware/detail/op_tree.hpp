// The recorder's bookkeeping: it finds the op that each event belongs to, and keeps each op's sums.
//
// An event is one timed call, from Recorder::begin() to end(). An op is what the events of all runs
// are merged into. Directly in a run or a stage it is identified by its position there and its tag,
// and inside a plain event by its parent and its tag. A stage is identified by its parent and its
// tag wherever it is, and keeps the position at which it was first seen.
//
// The ops of the initialization, which is what came before the first run, are a second tree at the
// start of the same storage. It gives up its room when the runs need it.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

// The statistics of an op's calls, in ticks. The sum of squares has 95 bits, so it cannot overflow
// while `sum` fits in a dump's int64.
struct OpSums {
  std::uint64_t sum;
  std::uint64_t squares_low;
  std::uint32_t squares_high : 31;
  std::uint32_t is_stage : 1;  // no statistic, but an OpNode has no other bit to spare
  std::uint32_t count;
  std::uint32_t first;
  std::uint32_t last;
  std::uint32_t shortest;
  std::uint32_t longest;

  // Adds one call. Returns false, and changes nothing, if `count` is at its maximum.
  PROFWIRE_DETAIL_INLINE bool add(std::uint32_t ticks) {
    if (count == UINT32_MAX) return false;
    if (count++ == 0) first = shortest = ticks;
    last = ticks;
    if (ticks < shortest) shortest = ticks;
    if (ticks > longest) longest = ticks;
    sum += ticks;
    const std::uint64_t square = std::uint64_t{ticks} * ticks;
    squares_low += square;
    if (squares_low < square) ++squares_high;
    return true;
  }
};

using OpIndex = std::uint16_t;
inline constexpr OpIndex no_op_index = 0xFFFF;

// One op. The top-level ops are a linked list, and so are each op's children. A list is sorted by
// position, and then in the order of the ops' first events.
struct OpNode {
  OpSums sums;
  const char* tag;
  std::uint32_t started;  // the clock when its open event began
  OpIndex position;       // in the run or the stage; 0 inside a plain event
  OpIndex parent;
  OpIndex first_child;
  OpIndex next;  // the next sibling

  PROFWIRE_DETAIL_INLINE bool is_stage() const { return sums.is_stage != 0; }
  PROFWIRE_DETAIL_INLINE bool is_plain_with(const char* same) const {
    return tag == same && !is_stage();
  }
};

class OpTree {
 public:
  // Pre: capacity < no_op_index. The storage need not be initialized.
  OpTree(OpNode* storage, OpIndex capacity) noexcept : ops_(storage), capacity_(capacity) {}
  OpTree(const OpTree&) = delete;
  OpTree& operator=(const OpTree&) = delete;

  void reset() {
    cursor_ = &first_;
    position_ = open_dropped_ = runs_ = dropped_ = 0;
    size_ = init_size_ = 0;
    first_ = first_of_init_ = open_ = no_op_index;
    lacks_init_ = had_uneven_stages_ = false;
  }

  // Makes the ops so far the initialization, which is no run. Unless it `is_usable` and whole, it
  // is forgotten. Pre: begin_run() has not been called since reset(), and is called next.
  void end_initialization(bool is_usable) {
    if (size_ == 0) return;
    lacks_init_ = !is_usable || dropped_ != 0 || has_open_event();
    first_of_init_ = lacks_init_ ? no_op_index : first_;
    init_size_ = size_;
    first_ = open_ = no_op_index;
    runs_ = dropped_ = 0;
  }

  void begin_run() {
    had_uneven_stages_ = has_uneven_stages();
    previous_stage_calls_ = stage_calls_;
    stage_calls_ = 0;
    dropped_ = dropped_or_open();
    open_ = no_op_index;
    cursor_ = &first_;
    position_ = 0;
    // Once the run count is at its maximum, a further run must not add to the sums, or the time per
    // run would be wrong. Acting as if a dropped event were open drops all its events.
    open_dropped_ = runs_ == UINT32_MAX ? 1 : 0;
    runs_ = saturating_increment(runs_);
  }

  // Begins an event and returns its op, or no_op_index if the event is dropped. The caller sets the
  // op's `started`.
  PROFWIRE_DETAIL_INLINE OpIndex open(const char* tag) {
    if (open_dropped_ != 0) return drop();
    // A tag is nearly always the same literal as before, so compare addresses first.
    if (has_positions(open_)) {
      const std::uint32_t position = position_++;
      const OpIndex at = *cursor_;
      if (at != no_op_index && ops_[at].position == position && ops_[at].is_plain_with(tag)) {
        return open_ = at;
      }
      return open_by_text(tag, position, cursor_);
    }
    for (OpIndex at = ops_[open_].first_child; at != no_op_index; at = ops_[at].next) {
      if (ops_[at].is_plain_with(tag)) return open_ = at;
    }
    return open_by_text(tag, 0, &ops_[open_].first_child);
  }

  // Begins a call of a stage, and returns its handle. The low half is the op, as open() returns it.
  // The high half keeps the parent's next position until the stage ends, and is never 0.
  std::uint32_t open_stage(const char* name) {
    if (open_dropped_ != 0) return drop();
    if (name == nullptr) name = "";
    OpIndex* link = open_ == no_op_index ? &first_ : &ops_[open_].first_child;
    const std::uint32_t position = has_positions(open_) ? position_ : 0;
    OpIndex stage = *link;
    while (stage != no_op_index && !(ops_[stage].is_stage() && same_text(ops_[stage].tag, name))) {
      if (ops_[stage].position <= position) link = &ops_[stage].next;
      stage = ops_[stage].next;
    }
    if (stage == no_op_index) {
      if (has_positions(open_)) ++position_;
      stage = add(name, position, link);
      if (stage == no_op_index) return stage;
      ops_[stage].sums.is_stage = 1;
    }
    std::uint32_t kept = position_ != 0 ? position_ : 1;
    if (kept > no_op_index) kept = no_op_index;  // no op has a position as high as either
    open_ = stage;
    cursor_ = &ops_[stage].first_child;
    position_ = 0;
    stage_calls_ += scrambled(stage);
    return kept << 16U | stage;
  }

  // Ends an event, given what open() or open_stage() returned for it. An op that has no open event
  // is ignored.
  PROFWIRE_DETAIL_INLINE void close(std::uint32_t event, std::uint32_t now) {
    if (event == open_ && event != no_op_index && !ops_[event].is_stage()) {
      finish(ops_[event], now);
    } else {
      close_any(event, now);
    }
  }

  // Whether the children of `parent`, which is no_op_index for the run, are known by position.
  PROFWIRE_DETAIL_INLINE bool has_positions(OpIndex parent) const {
    return parent == no_op_index || ops_[parent].is_stage();
  }

  // Whether the runs, with the latest as far as it has come, differ in how often they call a stage.
  bool has_uneven_stages() const {
    return had_uneven_stages_ || (runs_ > 1 && stage_calls_ != previous_stage_calls_);
  }

  OpNode& operator[](OpIndex index) { return ops_[index]; }
  const OpNode& operator[](OpIndex index) const { return ops_[index]; }

  // One of the two trees: the head of its top-level list, and the range of its ops in the storage.
  struct Part {
    OpIndex first;
    OpIndex begin;
    OpIndex end;
  };
  Part initialization() const {
    return {first_of_init_, 0, first_of_init_ != no_op_index ? init_size_ : OpIndex{0}};
  }
  Part run() const { return {first_, init_size_, size_}; }
  // Whether there was an initialization that has been forgotten.
  bool lacks_initialization() const { return lacks_init_; }

  bool has_open_event() const { return open_ != no_op_index; }
  std::uint32_t runs() const { return runs_; }
  std::uint32_t dropped() const { return dropped_; }
  // The number of events that began and are not in the sums: those dropped and those still open.
  std::uint32_t dropped_or_open() const {
    std::uint32_t count = dropped_;
    for (OpIndex at = open_; at != no_op_index; at = ops_[at].parent)
      count = saturating_increment(count);
    return count;
  }

 private:
  friend struct OpTreeProbe;  // lets tests set the counts, in place of 2^32 runs

  static std::uint32_t saturating_increment(std::uint32_t count) {
    return count + (count != UINT32_MAX);
  }

  // What a call of this stage adds to a run's checksum. It is odd, so a change in the calls of one
  // stage always shows. Changes in several cancel out only by chance, about once in 2^31 times.
  static std::uint32_t scrambled(OpIndex stage) {
    std::uint32_t bits = stage + 1U;
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15U) * 0x9E3779B1U;
    return bits << 1U | 1U;
  }

  static bool same_text(const char* a, const char* b) {
    for (; *a == *b; ++a, ++b) {
      if (*a == '\0') return true;
    }
    return false;
  }

  // Drops the event that is beginning. Until it ends, the events inside it are dropped too, since
  // they would be recorded under the wrong parent.
  PROFWIRE_DETAIL_NOINLINE OpIndex drop() {
    ++open_dropped_;
    dropped_ = saturating_increment(dropped_);
    return no_op_index;
  }

  // The slow path of open(). It compares the tag's text with the siblings from `link` on, and adds
  // an op if none matches.
  PROFWIRE_DETAIL_NOINLINE OpIndex open_by_text(const char* tag, std::uint32_t position,
                                                OpIndex* link) {
    if (tag == nullptr) tag = "";
    for (; *link != no_op_index && ops_[*link].position <= position; link = &ops_[*link].next) {
      const OpNode& op = ops_[*link];
      if (op.position == position && !op.is_stage() && same_text(op.tag, tag)) return open_ = *link;
    }
    return add(tag, position, link);
  }

  // Inserts an op at `link` and opens it, or drops the event if there is no room.
  PROFWIRE_DETAIL_NOINLINE OpIndex add(const char* tag, std::uint32_t position, OpIndex* link) {
    OpIndex added = size_;
    if (size_ != capacity_) {
      ++size_;
    } else if (init_size_ != 0) {
      added = --init_size_;
      first_of_init_ = no_op_index;
      lacks_init_ = true;
    } else {
      return drop();
    }
    if (runs_ == 0) runs_ = 1;  // as long as begin_run() is not called, all events are one run
    // Each earlier position has an op, so `position` is below the capacity and fits in an OpIndex.
    ops_[added] = {{}, tag, 0, static_cast<OpIndex>(position), open_, no_op_index, *link};
    return open_ = *link = added;
  }

  PROFWIRE_DETAIL_INLINE void finish(OpNode& op, std::uint32_t now) {
    open_ = op.parent;
    cursor_ = &op.next;
    open_dropped_ = 0;
    if (!op.sums.add(now - op.started)) dropped_ = saturating_increment(dropped_);
  }

  // The slow path of close(): for a stage, a dropped event, or one with others still open inside.
  PROFWIRE_DETAIL_NOINLINE void close_any(std::uint32_t event, std::uint32_t now) {
    auto at = static_cast<OpIndex>(event);
    const std::uint32_t kept_position = event >> 16U;
    if (at >= size_) {
      if (open_dropped_ != 0) --open_dropped_;
      return;
    }
    if (ops_[at].is_stage() != (kept_position != 0) || !drop_events_inside(at)) return;
    finish(ops_[at], now);
    // A stage may have ended or been dropped, so restore the position of the run or stage around.
    while (!has_positions(ops_[at].parent)) at = ops_[at].parent;
    position_ = kept_position > ops_[at].position ? kept_position : ops_[at].position + 1U;
  }

  // Counts the events that are still open inside `event` as dropped. Returns false, and changes
  // nothing, if `event` is not open.
  bool drop_events_inside(OpIndex event) {
    std::uint32_t dropped = dropped_;
    for (OpIndex at = open_; at != event; at = ops_[at].parent) {
      if (at == no_op_index) return false;
      dropped = saturating_increment(dropped);
    }
    dropped_ = dropped;
    return true;
  }

  OpNode* ops_;
  // For the next event that is directly in a run or a stage: the link from which its search starts,
  // and its position.
  OpIndex* cursor_ = &first_;
  std::uint32_t position_ = 0;
  std::uint32_t open_dropped_ = 0;  // how many dropped events have not ended yet
  std::uint32_t runs_ = 0;
  std::uint32_t dropped_ = 0;
  std::uint32_t stage_calls_ = 0;  // a checksum of this run's
  std::uint32_t previous_stage_calls_ = 0;
  OpIndex capacity_;
  OpIndex size_ = 0;
  OpIndex first_ = no_op_index;  // the head of the top-level list
  OpIndex open_ = no_op_index;   // the op of the innermost open event
  OpIndex init_size_ = 0;        // how much of the storage is not the runs'
  OpIndex first_of_init_ = no_op_index;
  bool lacks_init_ = false;
  bool had_uneven_stages_ = false;  // before the latest run
};

}  // namespace profwire::detail
