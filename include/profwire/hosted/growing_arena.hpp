// An arena on the heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <utility>

#include <profwire/hosted/detail/deep_copy.hpp>
#include <profwire/values/detail/adding.hpp>

namespace profwire {

template <class Message>
class Document;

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
  GrowingArena(GrowingArena&& other) noexcept : GrowingArena() { take_from(other); }
  GrowingArena& operator=(GrowingArena&& other) noexcept {
    if (this != &other) {
      release();
      take_from(other);
    }
    return *this;
  }
  GrowingArena(const GrowingArena&) = delete;
  GrowingArena& operator=(const GrowingArena&) = delete;
  ~GrowingArena() { release(); }

  // A copy of any kind of string.
  template <class Text>
  Str copy(const Text& text) {
    const Result<Str> result = Arena::copy(text);
    if (!result.ok()) detail::abort_for_memory();
    return *result;
  }

  // Bytes taken from the heap, but for ASan's gaps.
  std::size_t capacity() const { return capacity_ / spread; }

 private:
  template <class Message>
  friend class Document;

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

    unsigned char* memory() { return reinterpret_cast<unsigned char*>(this + 1); }
    // Where the next piece goes once used() is `mark`.
    std::size_t offset_at(std::size_t mark) const { return (mark - used_before) * spread; }
  };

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
      detail::poison(block->memory(), block->offset_at(end));
      end = block->used_before;
    }
    detail::poison(block->memory() + block->offset_at(mark), (end - mark) * spread);
    self.enter(block, mark, 0);
  }

  // Only the message's own fields are looked at, so building a tree from its leaves takes linear
  // time. A part that is copied is copied whole, since its owner can still reach all of it.
  static bool copy_foreign_parts(Arena& arena, const detail::TableCell* cells, void* message) {
    const auto& self = static_cast<GrowingArena&>(arena);
    const detail::MessageTable table(cells);
    detail::DeepCopy copy(arena);
    for (std::uint32_t i = 0; i != table.field_count(); ++i) {
      const detail::TableField field = table.field(i);
      // A part that holds itself stays as it is, for encode() to refuse.
      if (self.points_outside(message, field) &&
          copy.copy_in_place(message, field) == StatusCode::out_of_memory) {
        return false;
      }
    }
    UnknownFields& unknown = table.unknown_fields(message);
    if (unknown.empty() || self.owns(detail::Access::raw(unknown))) return true;
    const UnknownFields foreign = std::move(unknown);
    return detail::append_unknown(unknown, foreign.bytes(), arena);
  }

  static constexpr Blocks blocks = {next_block, rewind_blocks, copy_foreign_parts};

  bool points_outside(const void* message, const detail::TableField& field) const {
    if (!field.is_singular()) {
      // An empty list may still have room elsewhere, and a borrowed one has none of its own.
      const detail::RawList& list = detail::list_of(message, field);
      return list.data != nullptr && (list.capacity == 0 || !owns(list.data));
    }
    // The member of a string or a submessage starts with its pointer.
    return !field.holds_numbers() && detail::is_set(message, field) &&
           !owns(detail::load_as<const void*>(detail::member_of(message, field)));
  }

  // Whether `address` lasts as long as this arena does. The newest block is the likeliest.
  bool owns(const void* address) const {
    const auto lies_in = [address](const void* first, std::size_t size) {
      return detail::address_of(address) - detail::address_of(first) < size;
    };
    for (Block* block = current_; block != nullptr; block = block->previous) {
      if (lies_in(block->memory(), block->size)) return true;
    }
    return lies_in(document_bytes_.data(), document_bytes_.size());
  }

  // Goes on in `block` from `mark`: with all that is left of it, or under ASan with one piece.
  void enter(Block* block, std::size_t mark, std::size_t piece) {
    current_ = block;
    if (detail::poisons) {
      enter_block(block->memory() + block->offset_at(mark), aligned_size(piece), mark);
      detail::unpoison(begin_, piece);  // for a caller that was built without ASan
    } else {
      enter_block(block->memory(), block->size, block->used_before);
      next_ += block->offset_at(mark);
    }
  }

  // The block to follow the current one: one that was kept through a rewind, or a new one. Null
  // when the heap is full.
  Block* block_with_room(std::size_t size) {
    // Blocks that are empty and too small go, or rewinding in a loop could pile them up.
    const bool is_empty = current_ != nullptr && current_->used_before == used();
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
    auto* const block = new (memory) Block{nullptr, nullptr, size, 0};
    detail::poison(block->memory(), size);
    capacity_ += sizeof(Block) + size;
    return block;
  }

  // Frees a block, and returns the one after it.
  Block* free_block(Block* block) {
    Block* const next = block->next;
    capacity_ -= sizeof(Block) + block->size;
    std::free(block);
    return next;
  }

  void release() {
    while (first_ != nullptr) first_ = free_block(first_);
    current_ = nullptr;
    enter_block(nullptr, 0, 0);
  }

  // Pre: this arena has no blocks.
  void take_from(GrowingArena& other) {
    first_ = detail::take(other.first_);
    current_ = detail::take(other.current_);
    capacity_ = detail::take(other.capacity_);
    take_position_from(other);
  }

  Block* first_ = nullptr;
  Block* current_ = nullptr;
  std::size_t capacity_ = 0;
  // What the Document that this arena is a member of was decoded from. A move does not take it.
  Bytes document_bytes_;
};

}  // namespace profwire
