// Bytes on the heap that stay where they are when their owner moves, as a short std::string's do
// not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include <profwire/values/detail/access.hpp>

namespace profwire::detail {

class HeapBuffer {
 public:
  HeapBuffer() = default;
  HeapBuffer(HeapBuffer&& other) noexcept : data_(take(other.data_)), size_(take(other.size_)) {}
  HeapBuffer& operator=(HeapBuffer&& other) noexcept {
    std::uint8_t* const data = take(other.data_);
    size_ = take(other.size_);
    std::free(allocation());
    data_ = data;
    return *this;
  }
  HeapBuffer(const HeapBuffer&) = delete;
  HeapBuffer& operator=(const HeapBuffer&) = delete;
  ~HeapBuffer() { std::free(allocation()); }

  std::uint8_t* data() { return data_; }
  const std::uint8_t* data() const { return data_; }
  std::size_t size() const { return size_; }

  // New bytes are uninitialized. When the heap is full, size() stays as it was.
  void resize(std::size_t size) {
    if (size > size_) {
      void* const memory =
          size <= SIZE_MAX - lead ? std::realloc(allocation(), lead + size) : nullptr;
      if (memory == nullptr) return;
      data_ = static_cast<std::uint8_t*>(memory) + lead;
    }
    size_ = size;
  }

 private:
  // free() keeps its links in an allocation's first bytes, which would hide the mark of dead
  // memory.
  static constexpr std::size_t lead = 32;

  void* allocation() { return data_ != nullptr ? data_ - lead : nullptr; }

  std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace profwire::detail
