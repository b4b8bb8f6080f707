// The memory that lists, submessages and copied strings live in.
#pragma once

#include <profwire/values/status.hpp>
#include <profwire/values/str.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire {

class Arena;
class GrowingArena;

namespace detail {

class InputBlock;
class MemoryLimit;
class TentativePiece;
union TableCell;
template <class T>
bool move_into(Arena& arena, T& value);

// What ASan is told about an arena's memory. An arena lifts its poison in its destructor, and has
// one only where there is a system.
#if PROFWIRE_DETAIL_ASAN && PROFWIRE_DETAIL_HAS_OS
inline constexpr bool poisons = true;
inline void poison(const void* at, std::size_t size) { ASAN_POISON_MEMORY_REGION(at, size); }
inline void unpoison(const void* at, std::size_t size) { ASAN_UNPOISON_MEMORY_REGION(at, size); }
#else
inline constexpr bool poisons = false;
PROFWIRE_DETAIL_INLINE void poison(const void* /*at*/, std::size_t /*size*/) {}
PROFWIRE_DETAIL_INLINE void unpoison(const void* /*at*/, std::size_t /*size*/) {}
#endif

}  // namespace detail

// Hands out pieces of the caller's memory in order, and takes them back all at once. Everything
// that was built in an arena is valid for as long as the arena and its memory are, or until a
// rewind. Under ASan, what is not handed out is poisoned for as long as the arena lives.
// Add to a message only with its own arena, or with one that lasts as long.
class Arena {
 public:
  static constexpr std::size_t alignment = 8;

  // `memory` may have any alignment.
  Arena(void* memory, std::size_t size) {
    const std::size_t misalignment = (0 - detail::address_of(memory)) % alignment;
    const std::size_t skipped = misalignment < size ? misalignment : size;
    const std::size_t usable = (size - skipped) / alignment * alignment;
    next_ = begin_ = static_cast<unsigned char*>(memory) + skipped;
    end_ = begin_ + usable;
    block_size_ = usable;
    detail::poison(begin_, usable);
  }

  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
#if PROFWIRE_DETAIL_HAS_OS
  // Firmware has none, since a destructor would make a global arena link atexit.
  ~Arena() { detail::unpoison(begin_, block_size_); }
#endif

  // Aligned, uninitialized memory, or null when there is no room. Pre: size > 0.
  [[nodiscard]] PROFWIRE_DETAIL_HOT void* allocate(std::size_t size) {
    PROFWIRE_ASSERT(size > 0);
    if (PROFWIRE_DETAIL_UNLIKELY(size > static_cast<std::size_t>(end_ - next_)) &&
        !make_room(size)) {
      return nullptr;
    }
    unsigned char* const memory = next_;
    next_ += aligned_size(size);
    detail::unpoison(memory, size);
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
    if (mark < used_before_block_ || (detail::poisons && blocks_ != nullptr)) {
      return blocks_->rewind(*this, mark);
    }
    unsigned char* const end_of_used = next_;
    next_ = begin_ + (mark - used_before_block_);
    detail::poison(next_, static_cast<std::size_t>(end_of_used - next_));
  }

  void reset() { rewind(0); }

 private:
  friend class GrowingArena;
  friend class detail::InputBlock;
  friend class detail::MemoryLimit;
  friend class detail::TentativePiece;
  template <class T>
  friend bool detail::move_into(Arena& arena, T& value);

  // What a GrowingArena does differently. These are function pointers and not virtual functions,
  // so that firmware links no vtable.
  struct Blocks {
    bool (*next_block)(Arena&, std::size_t room_needed);
    void (*rewind)(Arena&, std::size_t mark);
    bool (*copy_foreign_parts)(Arena&, const detail::TableCell* table, void* message);
  };

  PROFWIRE_DETAIL_INLINE static std::size_t aligned_size(std::size_t size) {
    return (size + (alignment - 1)) & ~(alignment - 1);
  }

  explicit Arena(const Blocks& blocks) : blocks_(&blocks) {}

  // Pre: `memory` and `size` are aligned, and used_before <= the ceiling.
  void enter_block(unsigned char* memory, std::size_t size, std::size_t used_before) {
    next_ = begin_ = memory;
    block_size_ = size;
    used_before_block_ = used_before;
    place_end();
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
PROFWIRE_DETAIL_END_UNTRACED
