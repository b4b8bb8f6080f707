// Under ASan, an arena needs three times the memory, for the gaps between its pieces (see
// arena_spread). An arena over the caller's memory must still hold as much as in any other build.
// So it puts the first third of its pieces in that memory, and the rest on the heap.
#pragma once

#include <profwire/values/detail/access.hpp>
#include <profwire/values/detail/poison.hpp>

#if PROFWIRE_DETAIL_ASAN && __STDC_HOSTED__

#include <sanitizer/lsan_interface.h>

namespace profwire::detail {

// A template, since Arena is not complete where this is included.
template <class Arena>
class RoomForGaps : Arena::Blocks {
 public:
  // Pre: the arena is new, and has all of its memory as its one block.
  static void attach(Arena& arena) {
    void* const storage = arena.block_size_ != 0 ? take_from_heap(sizeof(RoomForGaps)) : nullptr;
    if (storage == nullptr) return;
    arena.blocks_ = ::new (Placement{storage}) RoomForGaps(arena.begin_, arena.block_size_);
    rewind_blocks(arena, 0);
  }

  // Does nothing to an arena of any other kind.
  static void detach(Arena& arena) {
    if (arena.blocks_ == nullptr || arena.blocks_->rewind_blocks != rewind_blocks) return;
    RoomForGaps& self = of(arena);
    unpoison(self.callers_, self.size_);
    __builtin_free(self.heap_);
    __builtin_free(&self);
    arena.blocks_ = nullptr;
    arena.enter_block(nullptr, 0, 0);
  }

 private:
  RoomForGaps(unsigned char* memory, std::size_t size)
      : Arena::Blocks{next_block, rewind_blocks, arena_spread}, callers_(memory), size_(size) {}

  static RoomForGaps& of(Arena& arena) {
    return *static_cast<RoomForGaps*>(const_cast<typename Arena::Blocks*>(arena.blocks_));
  }

  // In any other build an arena needs no destructor, so one that never gets it is no leak.
  static void* take_from_heap(std::size_t size) {
    void* const memory = __builtin_malloc(size);
    if (memory != nullptr) __lsan_ignore_object(memory);
    return memory;
  }

  static bool next_block(Arena& arena, std::size_t room_needed) {
    RoomForGaps& self = of(arena);
    const std::size_t used = arena.used();
    if (room_needed > self.size_ - used || self.size_ > SIZE_MAX / arena_spread) return false;
    if (self.heap_ == nullptr) {
      self.heap_ = static_cast<unsigned char*>(take_from_heap(self.size_ * arena_spread));
      if (self.heap_ == nullptr) return false;
      poison(self.heap_, self.size_ * arena_spread);
    }
    arena.enter_block(self.heap_, self.size_ - used, used);
    return true;
  }

  static void rewind_blocks(Arena& arena, std::size_t /*mark*/) {
    const RoomForGaps& self = of(arena);
    if (self.heap_ != nullptr)
      poison(self.heap_, (arena.used() - arena.used_before_block_) * arena_spread);
    const std::size_t words = self.size_ / arena_spread / Arena::alignment;
    arena.enter_block(self.callers_, words * Arena::alignment, 0);
  }

  unsigned char* callers_;
  std::size_t size_;
  unsigned char* heap_ = nullptr;
};

}  // namespace profwire::detail

#endif
