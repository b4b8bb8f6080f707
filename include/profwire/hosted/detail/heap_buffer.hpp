// Bytes on the heap that stay where they are when their owner moves, as a short std::string's do
// not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include <profwire/hosted/detail/os/huge_pages.hpp>
#include <profwire/values/detail/access.hpp>
#include <profwire/wire/bytes.hpp>

namespace profwire::detail {

class HeapBuffer {
 public:
  HeapBuffer() = default;
  HeapBuffer(HeapBuffer&& other) noexcept { *this = static_cast<HeapBuffer&&>(other); }
  HeapBuffer& operator=(HeapBuffer&& other) noexcept {
    if (this == &other) return *this;
    release();
    data_ = take(other.data_);
    size_ = take(other.size_);
    mapped_size_ = take(other.mapped_size_);
    return *this;
  }
  HeapBuffer(const HeapBuffer&) = delete;
  HeapBuffer& operator=(const HeapBuffer&) = delete;
  ~HeapBuffer() { release(); }

  std::uint8_t* data() { return data_; }
  const std::uint8_t* data() const { return data_; }
  std::size_t size() const { return size_; }

  // New bytes are uninitialized. When the heap is full, size() stays as it was.
  void resize(std::size_t size) {
    if (size <= size_ || map(size) || reallocate(size)) size_ = size;
  }

  // Gives away the unused end of the buffer's last huge page, which the caller must unmap. It is
  // empty if the buffer is not in huge pages.
  MutableBytes take_rest_of_page() {
    const std::size_t kept = huge_pages::round_up(size_, huge_pages::small_page_size());
    if (kept == 0 || kept >= mapped_size_) return {};
    const MutableBytes rest(data_ + kept, mapped_size_ - kept);
    mapped_size_ = kept;
    return rest;
  }

 private:
  // The data starts this far into its allocation, because free() writes to the first bytes, and
  // would overwrite the mark of dead_memory.hpp.
  static constexpr std::size_t lead = 32;

  // Only for a buffer that starts large. One that grows by steps is better off with realloc.
  bool map(std::size_t size) {
    if (data_ != nullptr || size < huge_pages::smallest_input || size > PTRDIFF_MAX) return false;
    const std::size_t whole = huge_pages::round_up(size, huge_pages::page_size);
    data_ = static_cast<std::uint8_t*>(huge_pages::map(whole));
    mapped_size_ = data_ != nullptr ? whole : 0;
    return data_ != nullptr;
  }

  bool reallocate(std::size_t size) {
    void* const memory =
        size <= SIZE_MAX - lead ? std::realloc(from_malloc(), lead + size) : nullptr;
    if (memory == nullptr) return false;
    std::uint8_t* const data = static_cast<std::uint8_t*>(memory) + lead;
    if (mapped_size_ != 0) {
      copy_bytes(data, data_, size_);
      huge_pages::unmap(data_, take(mapped_size_));
    }
    data_ = data;
    return true;
  }

  void* from_malloc() { return data_ != nullptr && mapped_size_ == 0 ? data_ - lead : nullptr; }

  void release() {
    std::free(from_malloc());
    if (mapped_size_ != 0) huge_pages::unmap(data_, mapped_size_);
  }

  std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t mapped_size_ = 0;  // 0 unless it is in huge pages
};

}  // namespace profwire::detail
