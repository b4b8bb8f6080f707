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
    if (this == &other) return *this;
    std::free(data_);
    data_ = take(other.data_);
    size_ = take(other.size_);
    return *this;
  }
  ~HeapBuffer() { std::free(data_); }

  std::uint8_t* data() { return data_; }
  const std::uint8_t* data() const { return data_; }
  std::size_t size() const { return size_; }

  // New bytes are uninitialized. When the heap is full, size() stays as it was.
  void resize(std::size_t size) {
    if (size > size_) {
      void* const memory = std::realloc(data_, size);
      if (memory == nullptr) return;
      data_ = static_cast<std::uint8_t*>(memory);
    }
    size_ = size;
  }

  // Gives the memory to the caller, who must free() it.
  std::uint8_t* release() {
    size_ = 0;
    return take(data_);
  }

 private:
  std::uint8_t* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace profwire::detail
