// What the containers and the parsers share in using an arena.
#pragma once

#include <profwire/values/arena.hpp>
#include <profwire/wire/detail/byte_loops.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire::detail {

// Caps what an arena hands out for as long as it lives.
class MemoryLimit {
 public:
  MemoryLimit(Arena& arena, std::size_t bytes) : arena_(arena), outer_ceiling_(arena.ceiling_) {
    const std::size_t used = arena.used();
    if (bytes < outer_ceiling_ - used) arena.ceiling_ = (used + bytes) & ~(Arena::alignment - 1);
    arena.place_end();
  }
  ~MemoryLimit() {
    arena_.ceiling_ = outer_ceiling_;
    arena_.place_end();
  }
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;

  // Why the arena's last failed allocation failed.
  static StatusCode failure(const Arena& arena) {
    return arena.hit_ceiling_ ? StatusCode::memory_limit : StatusCode::out_of_memory;
  }

 private:
  Arena& arena_;
  std::size_t outer_ceiling_;
};

// Room for up to `most` bytes, for a caller that learns only by writing how many it needs. It then
// calls keep() with that number. Nothing else may be allocated from the arena in between.
class TentativePiece {
 public:
  // Takes no more than the arena's present block has left.
  PROFWIRE_DETAIL_INLINE TentativePiece(Arena& arena, std::uint64_t most)
      : arena_(arena), memory_(arena.next_), size_(static_cast<std::size_t>(arena.end_ - memory_)) {
    if (most < size_) size_ = static_cast<std::size_t>(most);
    unpoison(memory_, size_);
  }

  PROFWIRE_DETAIL_INLINE void* memory() const { return memory_; }
  PROFWIRE_DETAIL_INLINE std::size_t size() const { return size_; }

  // Allocates the first `size` bytes for good, and gives the rest back.
  PROFWIRE_DETAIL_INLINE void keep(std::size_t size) const {
    arena_.next_ += Arena::aligned_size(size);
    poison(memory_ + size, size_ - size);
  }

 private:
  Arena& arena_;
  unsigned char* memory_;
  std::size_t size_;
};

template <class T>
PROFWIRE_DETAIL_INLINE T* allocate_empty(Arena& arena) {
  void* const memory = arena.allocate(sizeof(T));
  return memory != nullptr ? construct_empty<T>(memory) : nullptr;
}

// count * size, or a size that no arena can give where that would overflow.
PROFWIRE_DETAIL_INLINE std::size_t array_bytes(std::uint32_t count, std::size_t size) {
  const std::uint64_t bytes = std::uint64_t{count} * size;
  return bytes < SIZE_MAX ? static_cast<std::size_t>(bytes) : SIZE_MAX;
}

// The elements of a Repeated or a Map, with their type erased so that growing is compiled once.
struct RawList {
  void* data = nullptr;
  std::uint32_t size = 0;
  std::uint32_t capacity = 0;  // 0 when the elements are borrowed: their room is not ours
};

// Under ASan, a list's spare capacity is poisoned. This tells ASan that `to` elements may now be
// used, where `from` could before. reserve_more() and its kin unpoison all the elements that they
// were asked for, so a caller that then adds fewer must call this with the real number.
PROFWIRE_DETAIL_INLINE constexpr void mark_end_for_asan([[maybe_unused]] const RawList& list,
                                                        [[maybe_unused]] std::size_t from,
                                                        [[maybe_unused]] std::size_t to,
                                                        [[maybe_unused]] std::size_t element_size) {
  if constexpr (poisons) {
    if (list.capacity == 0) return;
    const auto* const room = static_cast<const unsigned char*>(list.data);
    from *= element_size;
    to *= element_size;
    if (to > from) unpoison(room + from, to - from);
    // ASan can poison the start of a word only together with its end.
    if (to < from) poison(room + to, (from + 7) / 8 * 8 - to);
  }
}

// Pre: size <= list.size.
PROFWIRE_DETAIL_INLINE constexpr void shorten(RawList& list, std::uint32_t size,
                                              std::size_t element_size) {
  mark_end_for_asan(list, list.size, size, element_size);
  list.size = size;
}

// The capacity that makes room for `more` elements: exact at first, then doubling, so that adding
// one at a time stays linear. 0 if no list can be that long.
inline std::uint32_t grown_capacity(const RawList& list, std::size_t more) {
  constexpr std::uint32_t longest = 0x7FFFFFFF;
  if (list.size > longest || more > longest - list.size) return 0;
  return list.size + static_cast<std::uint32_t>(more > list.size ? more : list.size);
}

// The old room is poisoned, so that ASan sees the use of a stale reference.
template <CopyFunction Copy = copy_with_library>
PROFWIRE_DETAIL_NOINLINE bool grow(RawList& list, std::size_t more, std::size_t element_size,
                                   Arena& arena) {
  const std::uint32_t capacity = grown_capacity(list, more);
  void* const data = arena.allocate(capacity != 0 ? array_bytes(capacity, element_size) : SIZE_MAX);
  if (data == nullptr) return false;
  if (list.size != 0) Copy(data, list.data, list.size * element_size);
  poison(list.data, list.capacity * element_size);
  list.data = data;
  list.capacity = capacity;
  mark_end_for_asan(list, capacity, list.size + more, element_size);
  return true;
}

// Borrowed elements always move, as their list has no room of its own.
template <CopyFunction Copy = copy_with_library>
bool reserve_more(RawList& list, std::size_t more, std::size_t element_size, Arena& arena) {
  const bool has_room = list.size <= list.capacity && more <= list.capacity - list.size;
  if (has_room) mark_end_for_asan(list, list.size, list.size + more, element_size);
  return has_room || grow<Copy>(list, more, element_size, arena);
}

// As reserve_more(), but the first allocation of a list, which is the usual case in decoding, is
// made inline. Pre: the list holds no borrowed elements.
PROFWIRE_DETAIL_HOT bool reserve_inline(RawList& list, std::size_t more, std::size_t element_size,
                                        Arena& arena) {
  if (PROFWIRE_DETAIL_LIKELY(list.capacity == 0 && more - 1 < 0x7FFFFFFF)) {
    const auto capacity = static_cast<std::uint32_t>(more);
    list.data = arena.allocate(array_bytes(capacity, element_size));
    if (PROFWIRE_DETAIL_UNLIKELY(list.data == nullptr)) return false;
    list.capacity = capacity;
    return true;
  }
  const bool has_room = more <= list.capacity - list.size;
  if (has_room) mark_end_for_asan(list, list.size, list.size + more, element_size);
  return has_room || grow(list, more, element_size, arena);
}

}  // namespace profwire::detail
PROFWIRE_DETAIL_END_UNTRACED
