// What a Document reads its input into, and then gives to its arena as the first block.
//
//     | the block's header | input | room for the arena |
//
// The system can give huge pages to one large piece of the heap, where it cannot to many small
// ones. Room that is never written takes addresses but no memory.
#pragma once

#include <cstddef>
#include <cstdint>

#include <profwire/hosted/detail/heap_buffer.hpp>

namespace profwire::detail {

class InputBlock {
 public:
  static constexpr std::size_t header_size = 48;

  std::uint8_t* data() { return memory.data() + header_size; }
  std::size_t size() const { return size_; }

  // As HeapBuffer's. Only the first size gets room after it: a stream, whose size is not known,
  // leaves the arena what it has not filled.
  void resize(std::size_t size) {
    const std::size_t needed = header_size + (size + 7) / 8 * 8;  // an arena hands out whole words
    if (memory.size() == 0) memory.resize(needed + room_for(size));
    if (memory.size() < needed) memory.resize(needed);
    if (memory.size() >= needed) size_ = size;
  }

  HeapBuffer memory;

 private:
  // Profiles need up to five times their size. A small input gets none, and nor does any on a
  // system that is short of addresses or sets memory aside for them.
  static std::size_t room_for([[maybe_unused]] std::size_t size) {
#if defined(__linux__) && SIZE_MAX > UINT32_MAX
    constexpr std::size_t large = std::size_t{128} << 10U;
    constexpr std::size_t most = std::size_t{64} << 20U;
    if (size >= large) return 5 * size < most ? size / 8 * 8 * 5 : most;
#endif
    return 0;
  }

  std::size_t size_ = 0;
};

}  // namespace profwire::detail
