// The memory that lists, submessages and copied strings live in.
#pragma once

#include <profwire/values/detail/poison.hpp>
#include <profwire/values/detail/room_for_gaps.hpp>
#include <profwire/values/status.hpp>
#include <profwire/values/str.hpp>

namespace profwire {

class GrowingArena;

namespace detail {

class MemoryLimit;
class TentativePiece;
template <class Arena>
class RoomForGaps;

}  // namespace detail

// Hands out pieces of the caller's memory in order, and takes them back all at once. Everything
// that was built in an arena is valid for as long as the arena and its memory are, or until a
// rewind. Under ASan as much fits, but the pieces have gaps between them, and may lie on the heap.
class Arena {
 public:
  static constexpr std::size_t alignment = 8;

  // `memory` may have any alignment.
  Arena(void* memory, std::size_t size) {
    const auto misalignment = (0 - detail::address_of(memory)) % alignment;
    if (size < misalignment) return;
    const std::size_t usable = (size - misalignment) / alignment * alignment;
    next_ = begin_ = static_cast<unsigned char*>(memory) + misalignment;
    end_ = begin_ + usable;
    block_size_ = usable;
    detail::poison(begin_, usable);
#if PROFWIRE_DETAIL_ASAN && __STDC_HOSTED__
    detail::RoomForGaps<Arena>::attach(*this);
#endif
  }

  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
#if PROFWIRE_DETAIL_ASAN
  ~Arena() {
#if __STDC_HOSTED__
    detail::RoomForGaps<Arena>::detach(*this);
#endif
    detail::unpoison(begin_, block_size_);
  }
#endif

  // Uninitialized memory, or null when there is no room. Pre: size > 0.
  [[nodiscard]] PROFWIRE_DETAIL_HOT void* allocate(std::size_t size) {
    PROFWIRE_ASSERT(size > 0);
    if (PROFWIRE_DETAIL_UNLIKELY(size > static_cast<std::size_t>(end_ - next_)) &&
        !make_room(size)) {
      return nullptr;
    }
    unsigned char* const memory = address_of_next();
    next_ += aligned_size(size);
    detail::unpoison(memory, size);
    // Poison the gap behind the piece again, in case it was rewound by code built without ASan.
    if constexpr (PROFWIRE_DETAIL_ASAN)
      detail::poison(memory + size, static_cast<std::size_t>(address_of_next() - memory) - size);
    return memory;
  }

  // A copy of any kind of string, or out_of_memory.
  template <class Text>
  Result<Str> copy(const Text& text) {
    const detail::stl::string_view view = detail::view_of(text);
    if (view.empty()) return Str();
    void* const memory = allocate(view.size());
    if (memory == nullptr) return Status(StatusCode::out_of_memory);
    detail::copy_bytes(memory, view.data(), view.size());
    return detail::make_str(memory, view.size());
  }

  // Bytes handed out so far.
  std::size_t used() const { return used_before_block_ + static_cast<std::size_t>(next_ - begin_); }

  // Takes back all that was handed out since used() returned `mark`.
  void rewind(std::size_t mark) {
    if (mark >= used()) return;
    if (mark < used_before_block_) blocks_->rewind_blocks(*this, mark);
    next_ = begin_ + (mark - used_before_block_);
    detail::poison(address_of_next(), (block_size_ - (mark - used_before_block_)) * spread());
  }

  void reset() { rewind(0); }

 private:
  friend class GrowingArena;
  friend class detail::MemoryLimit;
  friend class detail::TentativePiece;
  friend class detail::RoomForGaps<Arena>;

  // The hooks of an arena that has several blocks of memory, such as GrowingArena. They are
  // function pointers and not virtual functions, so that firmware links no vtable. Each calls
  // enter_block().
  struct Blocks {
    bool (*next_block)(Arena&, std::size_t room_needed);
    void (*rewind_blocks)(Arena&, std::size_t mark);
    // The value of detail::arena_spread in the file that made the blocks, which may have been built
    // without ASan although this one has it.
    std::size_t spread;
  };

  PROFWIRE_DETAIL_INLINE static std::size_t aligned_size(std::size_t size) {
    return (size + (alignment - 1)) & ~(alignment - 1);
  }
  PROFWIRE_DETAIL_INLINE std::size_t spread() const {
    return PROFWIRE_DETAIL_ASAN && blocks_ != nullptr ? blocks_->spread : 1;
  }
  PROFWIRE_DETAIL_INLINE unsigned char* address_of_next() const {
    if constexpr (!PROFWIRE_DETAIL_ASAN) return next_;
    return begin_ + static_cast<std::size_t>(next_ - begin_) * spread();
  }

  explicit Arena(const Blocks& blocks) : blocks_(&blocks) {}

  // Pre: `memory` and `size` are aligned, and used_before <= the ceiling.
  void enter_block(unsigned char* memory, std::size_t size, std::size_t used_before) {
    next_ = begin_ = memory;
    block_size_ = size;
    used_before_block_ = used_before;
    place_end();
  }

  // Takes over the present block and position of `other`, and leaves that with no block.
  void take_position_from(Arena& other) {
    enter_block(other.begin_, other.block_size_, other.used_before_block_);
    next_ = other.next_;
    other.enter_block(nullptr, 0, 0);
  }

  // The ceiling is the most that used() may reach while a MemoryLimit lives. end_ is the nearer of
  // that and the block's end, so allocate() checks both with one comparison.
  void place_end() {
    const std::size_t allowed = ceiling_ - used_before_block_;
    end_ = begin_ + (allowed < block_size_ ? allowed : block_size_);
  }

  PROFWIRE_DETAIL_COLD bool make_room(std::size_t size) {
    hit_ceiling_ = size > ceiling_ - used();
    return !hit_ceiling_ && blocks_ != nullptr && blocks_->next_block(*this, size);
  }

  unsigned char* next_ = nullptr;
  unsigned char* end_ = nullptr;
  unsigned char* begin_ = nullptr;
  std::size_t block_size_ = 0;
  std::size_t used_before_block_ = 0;
  std::size_t ceiling_ = ~(alignment - 1);
  const Blocks* blocks_ = nullptr;
  bool hit_ceiling_ = false;
};

namespace detail {

template <std::size_t Size>
struct ArenaStorage {
  alignas(Arena::alignment) unsigned char storage[Size];
};

}  // namespace detail

// An arena that holds its own memory.
template <std::size_t Size>
class FixedArena : private detail::ArenaStorage<Size>, public Arena {
 public:
  FixedArena() : Arena(this->storage, Size) {}
};

}  // namespace profwire
