// The stand-in for libprotobuf's RepeatedField, a list of numbers.
#pragma once

#include <profwire/compat/detail/no_libprotobuf.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>

#include <profwire/compat/detail/iterators.hpp>
#include <profwire/compat/detail/symbols.hpp>
#include <profwire/wire/detail/compiler.hpp>

// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
namespace google::protobuf {
inline namespace profwire_stand_in {

// at() aborts on a bad index in every build. The other accessors check it with PROFWIRE_ASSERT.
template <class T>
class RepeatedField {
  static_assert(std::is_trivially_copyable_v<T>, "Strings and messages go in a RepeatedPtrField");

 public:
  using value_type = T;
  using size_type = int;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = profwire::detail::compat::ListIterator<T>;
  using const_iterator = profwire::detail::compat::ListIterator<const T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  constexpr RepeatedField() = default;
  template <class Iterator, class = typename std::iterator_traits<Iterator>::iterator_category>
  RepeatedField(Iterator first, Iterator last) {
    Add(first, last);
  }
  RepeatedField(const RepeatedField& other) { MergeFrom(other); }
  RepeatedField(RepeatedField&& other) noexcept { Swap(&other); }
  RepeatedField& operator=(const RepeatedField& other) {
    if (this != &other) CopyFrom(other);
    return *this;
  }
  RepeatedField& operator=(RepeatedField&& other) noexcept {
    Swap(&other);
    return *this;
  }
  ~RepeatedField() = default;

  bool empty() const { return size_ == 0; }
  int size() const { return size_; }
  int Capacity() const { return capacity_; }

  const T& Get(int index) const { return *element(index); }
  T* Mutable(int index) { return element(index); }
  void Set(int index, const T& value) { *element(index) = value; }
  const T& operator[](int index) const { return *element(index); }
  T& operator[](int index) { return *element(index); }
  const T& at(int index) const { return *element_or_abort(index); }
  T& at(int index) { return *element_or_abort(index); }

  const T* data() const { return data_.get(); }
  T* mutable_data() { return data_.get(); }
  iterator begin() { return iterator(mutable_data()); }
  iterator end() { return begin() + size_; }
  const_iterator begin() const { return const_iterator(data()); }
  const_iterator end() const { return begin() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }

  void Add(T value) {
    reserve_more(1);
    data_.get()[size_++] = value;
  }
  T* Add() {
    Add(T());
    return element(size_ - 1);
  }
  template <class Iterator>
  void Add(Iterator first, Iterator last) {
    using Category = typename std::iterator_traits<Iterator>::iterator_category;
    if constexpr (std::is_base_of_v<std::forward_iterator_tag, Category>) {
      // The old array is kept until the end, since the range may point into it.
      const auto old_array = reserve_more(std::distance(first, last));
      T* to = mutable_data() + size_;
      for (; first != last; ++first) *to++ = static_cast<T>(*first);
      size_ = static_cast<int>(to - data());
    } else {
      for (; first != last; ++first) Add(static_cast<T>(*first));
    }
  }
  void AddAlreadyReserved(T value) { Add(value); }
  // Returns the first of the new elements, which are not initialized.
  T* AddNAlreadyReserved(int count) {
    reserve_more(count);
    return mutable_data() + std::exchange(size_, size_ + count);
  }
  template <class Iterator>
  void Assign(Iterator first, Iterator last) {
    Clear();
    Add(first, last);
  }
  void MergeFrom(const RepeatedField& other) { Add(other.data(), other.data() + other.size_); }
  void CopyFrom(const RepeatedField& other) { Assign(other.begin(), other.end()); }

  void Reserve(int count) { reserve_more(std::ptrdiff_t{count} - size_); }
  void Resize(int count, T value) {
    PROFWIRE_ASSERT(count >= 0);
    Reserve(count);
    while (size_ < count) data_.get()[size_++] = value;
    size_ = count;
  }

  void Truncate(int count) {
    PROFWIRE_ASSERT(count >= 0 && count <= size_);
    size_ = count;
  }
  void RemoveLast() { Truncate(size_ - 1); }
  void Clear() { size_ = 0; }
  // Removes `count` elements from `start` on, and copies them to `removed` unless that is null.
  void ExtractSubrange(int start, int count, T* removed) {
    PROFWIRE_ASSERT(start >= 0 && count >= 0 && count <= size_ - start);
    if (count == 0) return;
    if (removed != nullptr) std::copy_n(begin() + start, count, removed);
    std::copy(data() + start + count, data() + size_, mutable_data() + start);
    size_ -= count;
  }
  iterator erase(const_iterator first, const_iterator last) {
    const auto start = static_cast<int>(first - cbegin());
    ExtractSubrange(start, static_cast<int>(last - first), nullptr);
    return begin() + start;
  }
  iterator erase(const_iterator position) { return erase(position, position + 1); }

  void Swap(RepeatedField* other) {
    std::swap(data_, other->data_);
    std::swap(size_, other->size_);
    std::swap(capacity_, other->capacity_);
  }
  void SwapElements(int a, int b) { std::swap(*element(a), *element(b)); }

 private:
  T* element(int index) const {
    PROFWIRE_ASSERT(index >= 0 && index < size_);
    return data_.get() + index;
  }
  T* element_or_abort(int index) const {
    if (index < 0 || index >= size_) std::abort();
    return element(index);
  }

  // Ensures capacity for `more` further elements. Returns the old array if it was replaced, or
  // null.
  std::unique_ptr<T[]> reserve_more(std::ptrdiff_t more) {
    return more > capacity_ - size_ ? grow(more) : nullptr;
  }

  PROFWIRE_DETAIL_NOINLINE std::unique_ptr<T[]> grow(std::ptrdiff_t more) {
    constexpr std::ptrdiff_t first_capacity = 4;
    const std::ptrdiff_t most = (std::numeric_limits<int>::max)() - size_;
    if (more > most) std::abort();
    more = (std::min)(most, (std::max)({more, std::ptrdiff_t{size_}, first_capacity}));
    std::unique_ptr<T[]> array(new T[static_cast<std::size_t>(size_ + more)]);
    std::copy_n(data(), size_, array.get());
    capacity_ = static_cast<int>(size_ + more);
    return std::exchange(data_, std::move(array));
  }

  std::unique_ptr<T[]> data_;
  int size_ = 0;
  int capacity_ = 0;
};

}  // namespace profwire_stand_in
}  // namespace google::protobuf
// NOLINTEND(readability-identifier-naming)
