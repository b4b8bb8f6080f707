// The recorder's bookkeeping: it finds the op that each event belongs to, and keeps each op's sums.
//
// An event is one timed call, from Recorder::begin() to end(). An op is what the events of all runs
// are merged into: a top-level op is identified by its position in the run and its tag, and a
// nested op by its parent and its tag.
//
// The ops of the initialization, which is what came before the first run, are a second tree at the
// start of the same storage. It gives up its room when the runs need it.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

// The statistics of an op's calls, in ticks. The sum of squares has 96 bits, so that no sum can
// overflow before `count` does.
struct OpSums {
  std::uint64_t sum;
  std::uint64_t squares_low;
  std::uint32_t squares_high;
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

// One op. The children of an op are a linked list in the order of their first events. The top-level
// ops are a linked list that is sorted by position.
struct OpNode {
  OpSums sums;
  const char* tag;
  std::uint32_t started;  // the clock when its open event began
  OpIndex position;       // in the run; 0 for a nested op
  OpIndex parent;
  OpIndex first_child;
  OpIndex next;  // the next sibling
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
    lacks_init_ = false;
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
    std::uint32_t position = 0;
    OpIndex* link = cursor_;
    if (open_ == no_op_index) {
      position = position_++;
      while (*link != no_op_index && ops_[*link].position < position) link = &ops_[*link].next;
      cursor_ = link;
    } else {
      link = &ops_[open_].first_child;
    }
    // A tag is nearly always the same literal as before, so compare addresses first.
    for (OpIndex at = *link; at != no_op_index; at = ops_[at].next) {
      if (ops_[at].position != position) break;
      if (ops_[at].tag == tag) return open_ = at;
    }
    return open_by_text(tag, position, link);
  }

  // Ends an event, given what open() returned for it. An op that has no open event is ignored.
  PROFWIRE_DETAIL_INLINE void close(std::uint32_t event, std::uint32_t now) {
    if (event >= size_) {
      if (open_dropped_ != 0) --open_dropped_;
    } else if (event == open_ || drop_events_inside(event)) {
      OpNode& op = ops_[event];
      open_ = op.parent;
      open_dropped_ = 0;
      if (!op.sums.add(now - op.started)) dropped_ = saturating_increment(dropped_);
    }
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
    for (; *link != no_op_index && ops_[*link].position == position; link = &ops_[*link].next) {
      if (same_text(ops_[*link].tag, tag)) return open_ = *link;
    }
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

  // Counts the events that are still open inside `event` as dropped. Returns false, and changes
  // nothing, if `event` is not open.
  PROFWIRE_DETAIL_NOINLINE bool drop_events_inside(std::uint32_t event) {
    std::uint32_t dropped = dropped_;
    for (OpIndex at = open_; at != event; at = ops_[at].parent) {
      if (at == no_op_index) return false;
      dropped = saturating_increment(dropped);
    }
    dropped_ = dropped;
    return true;
  }

  OpNode* ops_;
  // The link in the top-level list from which the next top-level event's search starts.
  OpIndex* cursor_ = &first_;
  std::uint32_t position_ = 0;      // of the next top-level event
  std::uint32_t open_dropped_ = 0;  // how many dropped events have not ended yet
  std::uint32_t runs_ = 0;
  std::uint32_t dropped_ = 0;
  OpIndex capacity_;
  OpIndex size_ = 0;
  OpIndex first_ = no_op_index;  // the head of the top-level list
  OpIndex open_ = no_op_index;   // the op of the innermost open event
  OpIndex init_size_ = 0;        // how much of the storage is not the runs'
  OpIndex first_of_init_ = no_op_index;
  bool lacks_init_ = false;
};

}  // namespace profwire::detail
