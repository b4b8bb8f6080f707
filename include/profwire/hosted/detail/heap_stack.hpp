// The stack of a walk that must not recurse. Unlike std::vector it reports a full heap.
#pragma once

#include <cstddef>

#include <profwire/hosted/detail/heap_buffer.hpp>

namespace profwire::detail {

// T is trivially copyable.
template <class T>
class HeapStack {
 public:
  bool empty() const { return count_ == 0; }
  void clear() { count_ = 0; }

  [[nodiscard]] bool push(const T& item) {
    const std::size_t needed = (count_ + 1) * sizeof(T);
    if (bytes_.size() < needed) bytes_.resize(2 * needed);
    if (bytes_.size() < needed) return false;
    ::new (Placement{items() + count_++}) T(item);
    return true;
  }
  T pop() { return items()[--count_]; }

 private:
  T* items() { return static_cast<T*>(static_cast<void*>(bytes_.data())); }

  HeapBuffer bytes_;
  std::size_t count_ = 0;
};

}  // namespace profwire::detail
