// An arena on the heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>
#include <utility>

#include <profwire/hosted/detail/deep_copy.hpp>
#include <profwire/values/detail/adding.hpp>
#include <profwire/wire/bytes.hpp>

PROFWIRE_DETAIL_BEGIN_UNTRACED
namespace profwire {
namespace detail {

[[noreturn]] inline void abort_with(const char* cause) {
  static_cast<void>(std::fprintf(stderr, "profwire: %s\n", cause));
  std::abort();
}

[[noreturn]] inline void abort_for_memory() { abort_with("out of memory"); }

template <class T>
T& or_abort(T* value) {
  if (value == nullptr) abort_for_memory();
  return *value;
}

}  // namespace detail

// Takes blocks from the heap as it needs them, and keeps them through reset() and rewind(). Adding
// to a message with it returns references: if the heap runs out there, the program aborts. decode,
// merge and clone report out_of_memory instead. Moving it leaves what it holds in place.
class GrowingArena final : public Arena {
 public:
  GrowingArena() : Arena(blocks) {}
  GrowingArena(GrowingArena&& other) noexcept : GrowingArena() { *this = std::move(other); }
  GrowingArena& operator=(GrowingArena&& other) noexcept {
    if (this == &other) return *this;
    release();
    first_ = detail::take(other.first_);
    current_ = detail::take(other.current_);
    capacity_ = detail::take(other.capacity_);
    enter_block(other.begin_, other.block_size_, other.used_before_block_);
    next_ = other.next_;
    other.enter_block(nullptr, 0, 0);
    return *this;
  }
  ~GrowingArena() { release(); }

  // A copy of any kind of string.
  template <class Text>
  Str copy(const Text& text) {
    const Result<Str> result = Arena::copy(text);
    if (!result.ok()) detail::abort_for_memory();
    return *result;
  }

  // Bytes taken from the heap, with a Document's input and without ASan's gaps.
  std::size_t capacity() const { return capacity_ / spread; }

 private:
  friend class detail::InputBlock;
  friend class detail::ForeignPartCopier<GrowingArena>;

  // ASan sees an overrun only if it hits poisoned memory, so under ASan the pieces must not touch.
  // Each one's offset in its block is multiplied by this, which leaves a gap of twice its size:
  // enough for any one element past the end, and at least the 16 bytes that follow a heap block.
  // The Arena is then shown one piece at a time as its block, so used() counts no gaps.
  static constexpr std::size_t spread = detail::poisons ? 3 : 1;

  struct alignas(alignment) Block {
    Block* previous;
    Block* next;
    std::size_t size;  // with the gaps
    std::size_t used_before;
    std::size_t start;  // of the first piece: 0, unless a Document's input lies before it
    // For ForeignPartCopier, a bit for each word: whether a message starts there that it has
    // searched. Null until it has searched one.
    unsigned char* searched;

    unsigned char* memory() { return reinterpret_cast<unsigned char*>(this + 1); }
    // Where the next piece goes once used() is `mark`.
    std::size_t offset_at(std::size_t mark) const { return start + (mark - used_before) * spread; }
    std::size_t offset_of(const void* address) {
      return detail::address_of(address) - detail::address_of(memory());
    }

    // True once for each message. Pre: it lies in this block.
    bool is_first_search(const void* message) {
      if (searched == nullptr) {
        searched = static_cast<unsigned char*>(std::calloc(size / eight_words + 1, 1));
      }
      if (searched == nullptr) return true;
      const std::size_t offset = offset_of(message);
      unsigned char& bits = searched[offset / eight_words];
      const auto bit = static_cast<unsigned char>(1U << (offset % eight_words / sizeof(void*)));
      return (std::exchange(bits, bits | bit) & bit) == 0;
    }

    // Takes back what was handed out while used() went from `mark` to `end`.
    void take_back(std::size_t mark, std::size_t end) {
      const std::size_t first = offset_at(mark);
      const std::size_t last = offset_at(end);
      detail::poison(memory() + first, last - first);
      if (searched == nullptr) return;
      // A neighbour that loses its bit too is only searched again.
      std::memset(searched + first / eight_words, 0, last / eight_words - first / eight_words + 1);
    }
  };
  static constexpr std::size_t eight_words = 8 * sizeof(void*);

  static bool next_block(Arena& arena, std::size_t room_needed) {
    auto& self = static_cast<GrowingArena&>(arena);
    if (room_needed > PTRDIFF_MAX / (2 * spread)) return false;
    const std::size_t size = aligned_size(room_needed) * spread;
    const std::size_t used = self.used();
    Block* block = self.current_;
    if (block == nullptr || size > block->size - block->offset_at(used)) {
      block = self.block_with_room(size);
    }
    if (block != nullptr) self.enter(block, used, room_needed);
    return block != nullptr;
  }

  static void rewind_blocks(Arena& arena, std::size_t mark) {
    auto& self = static_cast<GrowingArena&>(arena);
    Block* block = self.current_;
    std::size_t end = self.used();
    for (; mark < block->used_before; block = block->previous) {
      block->take_back(block->used_before, end);
      end = block->used_before;
    }
    block->take_back(mark, end);
    self.enter(block, mark, 0);
  }

  static bool copy_foreign_parts(Arena& arena, const detail::TableCell* table, void* message) {
    auto& self = static_cast<GrowingArena&>(arena);
    const bool ok = detail::ForeignPartCopier(self).run(detail::MessageTable(table), message);
    // So that a rewind to before here comes to rewind_blocks(), which clears the bits.
    if (self.current_ != nullptr) self.enter(self.current_, self.used(), 0);
    return ok;
  }

  static constexpr Blocks blocks = {next_block, rewind_blocks, copy_foreign_parts};

  // Null if `address` is not in this arena. The newest block is the likeliest.
  Block* block_of(const void* address) const {
    Block* block = current_;
    while (block != nullptr && block->offset_of(address) >= block->size) block = block->previous;
    return block;
  }

  // Shows the Arena all that is left of `block` from `mark` on. Under ASan it shows one piece, and
  // while a Document loads, that piece and one step.
  void enter(Block* block, std::size_t mark, std::size_t piece) {
    current_ = block;
    const std::size_t offset = block->offset_at(mark);
    std::size_t size = detail::poisons ? aligned_size(piece) : block->size - offset;
    if (prefault_.step != 0) {
      if (size > aligned_size(piece) + prefault_.step) size = aligned_size(piece) + prefault_.step;
      // A large piece may stay unused, as when the first element of a long list is faulty.
      const std::size_t most = 8 * prefault_.step;
      prefault_.call({block->memory() + offset, size < most ? size : most});
    }
    enter_block(block->memory() + offset, size, mark);
    detail::unpoison(begin_, piece);  // for a caller that was built without ASan
  }

  // Takes `memory` from malloc as the first block. It has room for the header, and then a
  // Document's input, which stays through a rewind and does not count in used(). Pre: there are no
  // blocks.
  void adopt(void* memory, std::size_t capacity, std::size_t input_size) {
    const std::size_t size = capacity - sizeof(Block);
    const std::size_t with_gap = aligned_size(input_size) * spread;
    first_ =
        new (memory) Block{nullptr, nullptr, size, 0, with_gap < size ? with_gap : size, nullptr};
    detail::poison(first_->memory() + input_size, size - input_size);
    capacity_ = capacity;
    enter(first_, 0, 0);
  }

  // How memory is faulted in ahead of the decoder. It is a pointer, so that this header needs none
  // of the system's.
  struct Prefault {
    void (*call)(Bytes memory);
    std::size_t step;  // 0 for not at all
  };
  // Pre: there is a block.
  void prefault_by(Prefault prefault) {
    prefault_ = prefault;
    enter(current_, used(), 0);
  }

  // What has not been handed out of the block that adopt() took, but for the first `skipped` bytes.
  Bytes room_after_input(std::size_t skipped) const {
    const std::size_t end = current_ == first_ ? used() : first_->next->used_before;
    const std::size_t offset = first_->offset_at(end) + skipped;
    if (offset >= first_->size) return {};
    return {first_->memory() + offset, first_->size - offset};
  }

  // The block to follow the current one: one that was kept through a rewind, or a new one. Null
  // when the heap is full.
  Block* block_with_room(std::size_t size) {
    // Blocks that are empty and too small go, or rewinding in a loop could pile them up.
    const bool is_empty =
        current_ != nullptr && current_->used_before == used() && current_->start == 0;
    Block* const previous = is_empty ? current_->previous : current_;
    Block*& link = previous != nullptr ? previous->next : first_;
    Block* block = link;
    while (block != nullptr && block->size < size) block = block->next;
    if (block == nullptr) block = new_block(size);
    if (block == nullptr) return nullptr;
    block->previous = previous;
    block->used_before = used();
    while (link != nullptr && link != block) link = free_block(link);
    return link = block;
  }

  Block* new_block(std::size_t size) {
    // Growing by a sixteenth bounds the waste and still keeps the number of blocks logarithmic.
    constexpr std::size_t smallest = (4096 - 2 * sizeof(Block)) * spread;
    const std::size_t usual = capacity_ / 16 > smallest ? aligned_size(capacity_ / 16) : smallest;
    if (size < usual) size = usual;
    void* const memory = std::malloc(sizeof(Block) + size);
    if (memory == nullptr) return nullptr;
    auto* const block = new (memory) Block{nullptr, nullptr, size, 0, 0, nullptr};
    detail::poison(block->memory(), size);
    capacity_ += sizeof(Block) + size;
    return block;
  }

  // Frees a block, and returns the one after it.
  Block* free_block(Block* block) {
    Block* const next = block->next;
    capacity_ -= sizeof(Block) + block->size;
    std::free(block->searched);
    std::free(block);
    return next;
  }

  void release() {
    while (first_ != nullptr) first_ = free_block(first_);
    current_ = nullptr;
    enter_block(nullptr, 0, 0);
  }

  Block* first_ = nullptr;
  Block* current_ = nullptr;
  std::size_t capacity_ = 0;
  Prefault prefault_ = {};
};

}  // namespace profwire
PROFWIRE_DETAIL_END_UNTRACED
