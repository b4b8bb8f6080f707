// The stand-in for libprotobuf's RepeatedPtrField, a list of messages or strings.
#pragma once

#include <profwire/compat/detail/repeated_field.hpp>

#include <string>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
namespace google::protobuf {
inline namespace profwire_stand_in {

// Each element is allocated separately, so it keeps its address while the list grows. As in
// libprotobuf, Clear() and RemoveLast() empty their elements and keep them for the next Add().
template <class T>
class RepeatedPtrField {
 public:
  using value_type = T;
  using size_type = int;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = profwire::detail::compat::ListIterator<T, T* const>;
  using const_iterator = profwire::detail::compat::ListIterator<const T, T* const>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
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
    CopyFrom(other);
    return *this;
  }
  RepeatedPtrField& operator=(RepeatedPtrField&& other) noexcept {
    Swap(&other);
    return *this;
  }
  ~RepeatedPtrField() {
    for (T* const owned : owned_) delete owned;
  }

  bool empty() const { return size_ == 0; }
  int size() const { return size_; }
  int Capacity() const { return owned_.Capacity(); }

  const T& Get(int index) const { return *element(index); }
  T* Mutable(int index) { return element(index); }
  const T& operator[](int index) const { return *element(index); }
  T& operator[](int index) { return *element(index); }
  const T& at(int index) const { return *owned_.at(index < size_ ? index : -1); }
  T& at(int index) { return *owned_.at(index < size_ ? index : -1); }

  const T* const* data() const { return owned_.data(); }
  T** mutable_data() { return owned_.mutable_data(); }
  iterator begin() { return iterator(owned_.data()); }
  iterator end() { return begin() + size_; }
  const_iterator begin() const { return const_iterator(owned_.data()); }
  const_iterator end() const { return begin() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }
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
  template <class Iterator>
  void Assign(Iterator first, Iterator last) {
    Clear();
    Add(first, last);
  }
  void MergeFrom(const RepeatedPtrField& other) {
    const int count = other.size_;  // `other` may be this list
    Reserve(size_ + count);
    for (int i = 0; i < count; ++i) Add(other[i]);
  }
  void CopyFrom(const RepeatedPtrField& other) {
    if (this == &other) return;
    Clear();
    MergeFrom(other);
  }
  void Reserve(int count) { owned_.Reserve(count); }

  void RemoveLast() {
    if constexpr (std::is_same_v<T, std::string>) {
      element(size_ - 1)->clear();
    } else {
      element(size_ - 1)->Clear();
    }
    --size_;
  }
  void Clear() {
    while (!empty()) RemoveLast();
  }
  [[nodiscard]] T* ReleaseLast() {
    T* const last = element(size_ - 1);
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
    for (int i = 0; i < count; ++i) delete element(start + i);
    ExtractSubrange(start, count, nullptr);
  }
  iterator erase(const_iterator first, const_iterator last) {
    const auto start = static_cast<int>(first - cbegin());
    DeleteSubrange(start, static_cast<int>(last - first));
    return begin() + start;
  }
  iterator erase(const_iterator position) { return erase(position, position + 1); }

  void Swap(RepeatedPtrField* other) {
    owned_.Swap(&other->owned_);
    std::swap(size_, other->size_);
  }
  void SwapElements(int a, int b) {
    PROFWIRE_ASSERT(a < size_ && b < size_);
    owned_.SwapElements(a, b);
  }

 private:
  void own_one_more() {
    owned_.Reserve(size_ + 1);  // first, so that nothing leaks if it throws
    owned_.Add(new T());
  }

  T* element(int index) const {
    PROFWIRE_ASSERT(index < size_);
    return owned_[index];
  }

  RepeatedField<T*> owned_;  // the size_ elements, and then cleared ones for reuse
  int size_ = 0;
};

template <class T>
auto RepeatedFieldBackInserter(RepeatedField<T>* list) {
  return profwire::detail::compat::AddIterator(list);
}
template <class T>
auto RepeatedFieldBackInserter(RepeatedPtrField<T>* list) {
  return profwire::detail::compat::AddIterator(list);
}
template <class T>
auto RepeatedPtrFieldBackInserter(RepeatedPtrField<T>* list) {
  return profwire::detail::compat::AddIterator(list);
}

}  // namespace profwire_stand_in
}  // namespace google::protobuf
// NOLINTEND(readability-identifier-naming)
