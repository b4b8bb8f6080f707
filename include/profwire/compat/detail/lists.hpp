// The stand-ins for libprotobuf's RepeatedField and RepeatedPtrField. As there, a move is a swap.
#pragma once

#include <profwire/compat/detail/symbols.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <memory>
#include <type_traits>
#include <utility>

#include <profwire/compat/detail/list_base.hpp>
#include <profwire/compat/detail/owned.hpp>

// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
namespace google::protobuf {
inline namespace profwire_stand_in {

template <class T>
class RepeatedField : public profwire::detail::compat::ListBase<RepeatedField<T>, T, false> {
  static_assert(std::is_trivially_copyable_v<T>, "Strings and messages go in a RepeatedPtrField");
  using RepeatedField::ListBase::size_;

 public:
  constexpr RepeatedField() = default;
  template <class Iterator, class = typename std::iterator_traits<Iterator>::iterator_category>
  RepeatedField(Iterator first, Iterator last) {
    Add(first, last);
  }
  RepeatedField(const RepeatedField& other) : RepeatedField() { MergeFrom(other); }
  RepeatedField(RepeatedField&& other) noexcept { Swap(&other); }
  RepeatedField& operator=(const RepeatedField& other) {
    if (this != &other) this->CopyFrom(other);
    return *this;
  }
  RepeatedField& operator=(RepeatedField&& other) noexcept {
    Swap(&other);
    return *this;
  }
  ~RepeatedField() = default;

  int Capacity() const { return capacity_; }
  const T* data() const { return data_.get(); }
  T* mutable_data() { return data_.get(); }
  void Set(int index, const T& value) { *this->Mutable(index) = value; }

  void Add(T value) {
    reserve_more(1);
    data_.get()[size_++] = value;
  }
  T* Add() {
    Add(T());
    return this->Mutable(size_ - 1);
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
  void MergeFrom(const RepeatedField& other) { Add(other.data(), other.data() + other.size_); }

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
    if (removed != nullptr) std::copy_n(data() + start, count, removed);
    std::copy(data() + start + count, data() + size_, mutable_data() + start);
    size_ -= count;
  }

  void Swap(RepeatedField* other) {
    std::swap(data_, other->data_);
    std::swap(size_, other->size_);
    std::swap(capacity_, other->capacity_);
  }

 private:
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

  int capacity_ = 0;
  std::unique_ptr<T[]> data_;
};

// Each element is allocated separately, so it keeps its address while the list grows. As in
// libprotobuf, Clear() and RemoveLast() empty their elements and keep them for the next Add().
template <class T>
class RepeatedPtrField : public profwire::detail::compat::ListBase<RepeatedPtrField<T>, T, true> {
  using RepeatedPtrField::ListBase::size_;

 public:
  using pointer_iterator = T**;
  using const_pointer_iterator = const T* const*;

  constexpr RepeatedPtrField() = default;
  template <class Iterator, class = typename std::iterator_traits<Iterator>::iterator_category>
  RepeatedPtrField(Iterator first, Iterator last) : RepeatedPtrField() {
    Add(first, last);
  }
  RepeatedPtrField(const RepeatedPtrField& other) : RepeatedPtrField() { MergeFrom(other); }
  RepeatedPtrField(RepeatedPtrField&& other) noexcept { Swap(&other); }
  RepeatedPtrField& operator=(const RepeatedPtrField& other) {
    if (this != &other) this->CopyFrom(other);
    return *this;
  }
  RepeatedPtrField& operator=(RepeatedPtrField&& other) noexcept {
    Swap(&other);
    return *this;
  }
  ~RepeatedPtrField() {
    for (T* const owned : owned_) delete owned;
  }

  int Capacity() const { return owned_.Capacity(); }
  const T* const* data() const { return owned_.data(); }
  T** mutable_data() { return owned_.mutable_data(); }
  pointer_iterator pointer_begin() { return mutable_data(); }
  pointer_iterator pointer_end() { return mutable_data() + size_; }
  const_pointer_iterator pointer_begin() const { return data(); }
  const_pointer_iterator pointer_end() const { return data() + size_; }

  T* Add() {
    if (size_ == owned_.size()) own_one_more();
    return owned_[size_++];
  }
  void Add(const T& value) { *Add() = value; }
  void Add(T&& value) { *Add() = std::move(value); }
  template <class Iterator>
  void Add(Iterator first, Iterator last) {
    for (; first != last; ++first) *Add() = *first;
  }
  // `value` replaces a cleared element, if there is one. Otherwise a loop of Clear() and
  // AddAllocated() would keep every element that it ever added.
  void AddAllocated(T* value) {
    if (size_ == owned_.size()) owned_.Add(nullptr);
    delete std::exchange(owned_[size_++], value);
  }
  void MergeFrom(const RepeatedPtrField& other) {
    const int count = other.size_;  // `other` may be this list
    Reserve(size_ + count);
    for (int i = 0; i < count; ++i) Add(other[i]);
  }
  void Reserve(int count) { owned_.Reserve(count); }

  void RemoveLast() {
    profwire::detail::compat::make_empty(*this->Mutable(size_ - 1));
    --size_;
  }
  void Clear() {
    while (size_ != 0) RemoveLast();
  }
  [[nodiscard]] T* ReleaseLast() {
    T* const last = this->Mutable(size_ - 1);
    owned_.SwapElements(--size_, owned_.size() - 1);
    owned_.RemoveLast();
    return last;
  }
  // Removes `count` elements from `start` on without deleting them, so the caller owns them. Their
  // pointers are copied to `removed` unless that is null.
  void ExtractSubrange(int start, int count, T** removed) {
    PROFWIRE_ASSERT(count <= size_ - start);
    owned_.ExtractSubrange(start, count, removed);
    size_ -= count;
  }
  void DeleteSubrange(int start, int count) {
    for (int i = 0; i < count; ++i) delete this->Mutable(start + i);
    ExtractSubrange(start, count, nullptr);
  }

  void Swap(RepeatedPtrField* other) {
    owned_.Swap(&other->owned_);
    std::swap(size_, other->size_);
  }

 private:
  void own_one_more() {
    owned_.Reserve(size_ + 1);  // first, so that nothing leaks if it throws
    owned_.Add(new T());
  }

  RepeatedField<T*> owned_;  // the size_ elements, and then cleared ones for reuse
};

template <class List>
auto RepeatedFieldBackInserter(List* list) {
  return std::back_inserter(*list);
}
template <class T>
auto RepeatedPtrFieldBackInserter(RepeatedPtrField<T>* list) {
  return std::back_inserter(*list);
}

}  // namespace profwire_stand_in
}  // namespace google::protobuf
// NOLINTEND(readability-identifier-naming)
