// The recorder's bookkeeping: which op an event belongs to, and each op's exact sums.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

// Sums over calls, in ticks. None can overflow before `count` does.
struct OpSums {
  std::uint64_t sum;
  std::uint64_t squares_low;
  std::uint32_t squares_high;
  std::uint32_t count;
  std::uint32_t first;
  std::uint32_t last;
  std::uint32_t shortest;
  std::uint32_t longest;

  // False, and nothing changes, when the count is full.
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
inline constexpr OpIndex no_op = 0xFFFF;

// The ops form a tree. Top-level ones are listed by position, and nested ones as they first came.
struct Op {
  OpSums sums;
  const char* tag;
  std::uint32_t started;  // while it is open
  OpIndex position;       // in the run; 0 for a nested op
  OpIndex parent;
  OpIndex first_child;
  OpIndex next;
};

class OpTable {
 public:
  // Pre: capacity < no_op. The storage need not be initialized.
  OpTable(Op* storage, OpIndex capacity) noexcept : ops_(storage), capacity_(capacity) {}
  OpTable(const OpTable&) = delete;
  OpTable& operator=(const OpTable&) = delete;

  void reset() {
    cursor_ = &first_;
    position_ = dropping_ = runs_ = dropped_ = 0;
    size_ = 0;
    first_ = open_ = no_op;
  }

  void begin_run() {
    dropped_ = dropped_or_open();
    open_ = no_op;
    cursor_ = &first_;
    position_ = 0;
    // A run that cannot be counted must not add to the sums either.
    dropping_ = runs_ == UINT32_MAX ? 1 : 0;
    runs_ = plus_one(runs_);
  }

  // The event's op, or no_op if it is dropped. The caller sets its `started`.
  PROFWIRE_DETAIL_INLINE OpIndex open(const char* tag) {
    if (dropping_ != 0) return drop();
    std::uint32_t position = 0;
    OpIndex* link = cursor_;
    if (open_ == no_op) {
      position = position_++;
      while (*link != no_op && ops_[*link].position < position) link = &ops_[*link].next;
      cursor_ = link;
    } else {
      link = &ops_[open_].first_child;
    }
    for (OpIndex at = *link; at != no_op; at = ops_[at].next) {
      if (ops_[at].position != position) break;
      if (ops_[at].tag == tag) return open_ = at;
    }
    return open_by_text(tag, position, link);
  }

  // An event that is not open is ignored.
  PROFWIRE_DETAIL_INLINE void close(std::uint32_t event, std::uint32_t now) {
    if (event >= size_) {
      if (dropping_ != 0) --dropping_;
    } else if (event == open_ || drop_events_inside(event)) {
      Op& op = ops_[event];
      open_ = op.parent;
      dropping_ = 0;
      if (!op.sums.add(now - op.started)) dropped_ = plus_one(dropped_);
    }
  }

  Op& operator[](OpIndex index) { return ops_[index]; }
  const Op& operator[](OpIndex index) const { return ops_[index]; }
  OpIndex size() const { return size_; }
  OpIndex first_below(OpIndex parent) const {
    return parent == no_op ? first_ : ops_[parent].first_child;
  }

  bool has_open_event() const { return open_ != no_op; }
  std::uint32_t runs() const { return runs_; }
  std::uint32_t dropped() const { return dropped_; }
  // All the events that began and are not in the sums.
  std::uint32_t dropped_or_open() const {
    std::uint32_t count = dropped_;
    for (OpIndex at = open_; at != no_op; at = ops_[at].parent) count = plus_one(count);
    return count;
  }

 private:
  friend struct OpTableProbe;  // for tests, which cannot wait for 2^32 runs

  static std::uint32_t plus_one(std::uint32_t count) { return count + (count != UINT32_MAX); }

  static bool same_text(const char* a, const char* b) {
    for (; *a == *b; ++a, ++b) {
      if (*a == '\0') return true;
    }
    return false;
  }

  // What begins inside a dropped event is dropped too, or it would land under the wrong parent.
  PROFWIRE_DETAIL_NOINLINE OpIndex drop() {
    ++dropping_;
    dropped_ = plus_one(dropped_);
    return no_op;
  }

  // For a tag that is new here, or has the text of a known one at another address.
  PROFWIRE_DETAIL_NOINLINE OpIndex open_by_text(const char* tag, std::uint32_t position,
                                                OpIndex* link) {
    if (tag == nullptr) tag = "";
    for (; *link != no_op && ops_[*link].position == position; link = &ops_[*link].next) {
      if (same_text(ops_[*link].tag, tag)) return open_ = *link;
    }
    if (size_ == capacity_) return drop();
    if (runs_ == 0) runs_ = 1;
    // Each earlier position has an op, so this one is below the capacity.
    ops_[size_] = {{}, tag, 0, static_cast<OpIndex>(position), open_, no_op, *link};
    return open_ = *link = size_++;
  }

  // False, and nothing changes, when `event` is not open.
  PROFWIRE_DETAIL_NOINLINE bool drop_events_inside(std::uint32_t event) {
    std::uint32_t dropped = dropped_;
    for (OpIndex at = open_; at != event; at = ops_[at].parent) {
      if (at == no_op) return false;
      dropped = plus_one(dropped);
    }
    dropped_ = dropped;
    return true;
  }

  Op* ops_;
  OpIndex* cursor_ = &first_;   // in the top-level list, at or before the next position's ops
  std::uint32_t position_ = 0;  // of the next top-level event
  std::uint32_t dropping_ = 0;  // dropped events that are open
  std::uint32_t runs_ = 0;
  std::uint32_t dropped_ = 0;
  OpIndex capacity_;
  OpIndex size_ = 0;
  OpIndex first_ = no_op;
  OpIndex open_ = no_op;  // the innermost open event
};

}  // namespace profwire::detail
