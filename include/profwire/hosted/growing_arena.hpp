// An arena on the heap.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <utility>

#include <profwire/fields/detail/table_of.hpp>
#include <profwire/hosted/detail/deep_copy.hpp>
#include <profwire/hosted/detail/heap_buffer.hpp>
#include <profwire/hosted/detail/os/huge_pages.hpp>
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

class DecodingInto;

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
  std::size_t capacity() const { return capacity_; }

 private:
  template <class Message>
  friend class Document;
  friend class detail::DecodingInto;
  template <class T>
  friend T&& detail::move_into(GrowingArena& arena, T& value);

  struct alignas(alignment) Block {
    Block* previous;
    Block* next;
    std::size_t size;
    std::size_t used_before;
    bool is_mapped;  // it is in huge pages, and not from malloc

    unsigned char* memory() { return reinterpret_cast<unsigned char*>(this + 1); }
  };

  static bool next_block(Arena& arena, std::size_t room_needed) {
    auto& self = static_cast<GrowingArena&>(arena);
    // Blocks that are empty and too small go, or rewinding in a loop could pile them up.
    const bool is_empty = self.current_ != nullptr && self.current_->used_before == self.used();
    Block* const previous = is_empty ? self.current_->previous : self.current_;
    Block*& link = previous != nullptr ? previous->next : self.first_;
    Block* block = link;
    while (block != nullptr && block->size < room_needed) block = block->next;
    if (block == nullptr) {
      if (!is_empty) self.give_back_rest_of_block();
      block = self.new_block(room_needed);
    }
    if (block == nullptr) return false;
    block->previous = previous;
    block->used_before = self.used();
    self.enter(block);
    while (link != nullptr && link != block) link = self.free_block(link);
    link = block;
    return true;
  }

  static void rewind_blocks(Arena& arena, std::size_t mark) {
    auto& self = static_cast<GrowingArena&>(arena);
    Block* block = self.current_;
    for (; mark < block->used_before; block = block->previous) {
      detail::poison(block->memory(), self.extent_of(block));
    }
    self.enter(block);
  }

  static constexpr Blocks blocks = {next_block, rewind_blocks, detail::arena_spread};

  // The bytes that a block really takes, with ASan's gaps.
  std::size_t extent_of(const Block* block) const { return block->size * blocks_->spread; }

  // Whether `address` lasts as long as this arena does. The newest block is the likeliest.
  bool owns(const void* address) const {
    const auto lies_in = [address](const void* first, std::size_t size) {
      return detail::address_of(address) - detail::address_of(first) < size;
    };
    for (Block* block = current_; block != nullptr; block = block->previous) {
      if (lies_in(block->memory(), extent_of(block))) return true;
    }
    return lies_in(document_bytes_.data(), document_bytes_.size());
  }

  void enter(Block* block) {
    current_ = block;
    enter_block(block->memory(), block->size, block->used_before);
  }

  Block* new_block(std::size_t room_needed) {
    // Growing by a sixteenth bounds the waste and still keeps the number of blocks logarithmic.
    constexpr std::size_t smallest = 4096 - 2 * sizeof(Block);
    if (room_needed > PTRDIFF_MAX / blocks_->spread - smallest) return nullptr;
    std::size_t size = capacity_ / 16 > smallest ? capacity_ / 16 : smallest;
    size = aligned_size(size > room_needed ? size : room_needed);
    // From this capacity on, a huge page too adds only a sixteenth.
    constexpr std::size_t large_capacity = 16 * detail::huge_pages::page_size;
    const bool is_large = decodes_large_input_ || capacity_ + size >= large_capacity;
    Block* block = is_large ? map_block(size, room_needed) : nullptr;
    if (block == nullptr) {
      void* const memory = std::malloc(sizeof(Block) + size * blocks_->spread);
      if (memory == nullptr) return nullptr;
      block = new (memory) Block{nullptr, nullptr, size, 0, false};
    }
    detail::poison(block->memory(), extent_of(block));
    capacity_ += sizeof(Block) + block->size;
    return block;
  }

  // A new block made of whole huge pages, or null.
  Block* map_block(std::size_t least_size, std::size_t room_needed) const {
    namespace pages = detail::huge_pages;
    // A list of over half a huge page would leave the rest of its page unused, and so would each
    // one after it. So while an input is decoded, a block has room for eight requests like this
    // one. DecodingInto gives back what is left over.
    const std::size_t several =
        8 * (room_needed < pages::page_size ? room_needed : pages::page_size);
    if (decodes_large_input_ && several > least_size) least_size = several;
    const std::size_t size = pages::round_up(sizeof(Block) + least_size, pages::page_size);
    void* const memory = pages::map(size);
    return memory != nullptr ? block_in_pages(memory, size) : nullptr;
  }
  static Block* block_in_pages(void* memory, std::size_t size) {
    return new (memory) Block{nullptr, nullptr, size - sizeof(Block), 0, true};
  }

  // The unused part of a huge page takes real memory, as that of a block from malloc does not.
  void give_back_rest_of_block() {
    namespace pages = detail::huge_pages;
    if (current_ == nullptr || !current_->is_mapped) return;
    const std::size_t whole = sizeof(Block) + current_->size;
    const std::size_t kept =
        pages::round_up(sizeof(Block) + used() - current_->used_before, pages::small_page_size());
    pages::unmap(current_->memory() + (kept - sizeof(Block)), whole - kept);
    capacity_ -= whole - kept;
    block_size_ = current_->size = kept - sizeof(Block);
    place_end();
  }

  // Frees a block, and returns the one after it.
  Block* free_block(Block* block) {
    Block* const next = block->next;
    capacity_ -= sizeof(Block) + block->size;
    detail::mark_dead(block->memory(), block->size);
    if (block->is_mapped) {
      detail::huge_pages::unmap(block, sizeof(Block) + block->size);
    } else {
      std::free(block);
    }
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
  bool decodes_large_input_ = false;  // DecodingInto sets it
  // What the Document that this arena is a member of was decoded from. A move does not take it.
  Bytes document_bytes_;
};

// Lives while an input is decoded into an arena. If the input is large, the arena is likely to be.
// So it starts in the rest of the input's last huge page, goes on in more of them, and at the end
// gives back what it did not need.
class detail::DecodingInto {
 public:
  DecodingInto(GrowingArena& arena, HeapBuffer& input) : arena_(arena) {
    arena.decodes_large_input_ = input.size() >= huge_pages::smallest_input;
    const MutableBytes rest = arena.first_ == nullptr ? input.take_rest_of_page() : MutableBytes();
    if (rest.size() == 0) return;
    arena.first_ = GrowingArena::block_in_pages(rest.data(), rest.size());
    arena.capacity_ = rest.size();
    arena.enter(arena.first_);
  }
  ~DecodingInto() {
    arena_.decodes_large_input_ = false;
    arena_.give_back_rest_of_block();
  }
  DecodingInto(const DecodingInto&) = delete;
  DecodingInto& operator=(const DecodingInto&) = delete;

 private:
  GrowingArena& arena_;
};

// As std::move, for a value that is being added to a container in `arena`. If the value is another
// Document's own message, what it points to is first copied into `arena`, since that Document may
// go. Any other message is left alone: it may point to storage that its user has borrowed and will
// write to again. Parts that already lie in `arena` are not looked into, so building a tree from
// its leaves up takes linear time.
template <class T>
T&& detail::move_into([[maybe_unused]] GrowingArena& arena, T& value) {
  if constexpr (is_message<T>) {
    const auto may_stay = [&](const void* address) {
      return address == nullptr || arena.owns(address);
    };
    // A Document's message points either to document_stamp or to unknown fields in its own arena.
    if (!may_stay(Access::raw(value.unknown_fields))) {
      // A message that holds itself goes in all the same, for encode() to refuse.
      const StatusCode code = DeepCopier(arena).run(table_of<T>(), &value, may_stay);
      if (code == StatusCode::out_of_memory) abort_for_memory();
      if (value.unknown_fields.empty()) value.unknown_fields.clear();  // drops the stamp
    }
  }
  return std::move(value);
}

}  // namespace profwire
