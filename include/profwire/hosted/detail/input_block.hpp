// What a Document reads its input into, and then gives to its arena as the first block.
//
//     | the block's header | input | room for the arena |
//
// The system can give huge pages to one large piece of the heap, where it cannot to many small
// ones.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/hosted/detail/pages.hpp>
#include <profwire/hosted/growing_arena.hpp>

namespace profwire::detail {

class InputBlock {
 public:
  std::uint8_t* data() { return memory_.data() + header_size; }
  std::size_t size() const { return size_; }
  bool has_memory() const { return memory_.size() != 0; }

  // New bytes are uninitialized. When the heap is full, size() stays as it was. The first size is
  // taken for the whole input's, and gets room after it. A stream's input grows from a small one.
  void resize(std::size_t size) {
    const std::size_t needed = header_size + Arena::aligned_size(size);
    const bool is_first = !has_memory();
    if (is_first) memory_.resize(needed + room_for(size));
    if (memory_.size() < needed) memory_.resize(needed);
    if (memory_.size() < needed) return;
    size_ = size;
    if (is_first) prefault({data(), size});
  }

  // Gives the memory to `arena`, and calls `decode` with the input. Pre: has_memory(), and the
  // arena has no blocks.
  template <class Decode>
  Status decode_in(GrowingArena& arena, const Decode& decode) {
    const Bytes input(data(), size_);
    const std::size_t capacity = memory_.size();
    arena.adopt(memory_.release(), capacity, size_);
    const std::size_t step = step_for(size_);
    arena.prefault_by({prefault, step});
    const Status status = decode(input);
    arena.prefault_by({});
    // The room may be in memory though we never wrote to it, as when malloc has used it before.
    discard_pages(arena.room_after_input(step));
    return status;
  }

 private:
  static constexpr std::size_t header_size = sizeof(GrowingArena::Block);

  // A short step wastes little at the end, and its pages are still in the cache when they are used.
  static std::size_t step_for(std::size_t size) {
    constexpr std::size_t longest = std::size_t{256} << 10U;
    if (size / 8 < least_for_advice) return 0;
    return size / 8 < longest ? Arena::aligned_size(size / 8) : longest;
  }

  // Profiles need up to five times their size. An input that is too small for huge pages gets no
  // room. Nor does any where addresses are scarce, or where unused pages cannot be given back.
  static std::size_t room_for([[maybe_unused]] std::size_t size) {
#if defined(__linux__) && SIZE_MAX > UINT32_MAX
    constexpr std::size_t mib = std::size_t{1} << 20U;
    if (size >= mib) return 5 * size < 64 * mib ? Arena::aligned_size(5 * size) : 64 * mib;
#endif
    return 0;
  }

  HeapBuffer memory_;
  std::size_t size_ = 0;
};

}  // namespace profwire::detail
