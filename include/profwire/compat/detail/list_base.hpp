// What RepeatedField and RepeatedPtrField have in common. The array of the first holds the
// elements, and that of the second holds pointers to them.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <iterator>
#include <type_traits>
#include <utility>

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail::compat {

// It is a class even for numbers, so that `++list.begin()` compiles as it does with libprotobuf.
template <class T, bool HoldsPointers>
class ListIterator {
  using Stored = std::conditional_t<HoldsPointers, T* const, T>;

 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  ListIterator() = default;
  explicit ListIterator(Stored* at) : at_(at) {}
  template <class Other, class = std::enable_if_t<std::is_same_v<const Other, T>>>
  ListIterator(ListIterator<Other, HoldsPointers> other) : at_(other.at_) {}

  T* operator->() const {
    if constexpr (HoldsPointers) {
      return *at_;
    } else {
      return at_;
    }
  }
  T& operator*() const { return *operator->(); }
  T& operator[](difference_type index) const { return *(*this + index); }

  ListIterator& operator+=(difference_type count) {
    at_ += count;
    return *this;
  }
  ListIterator& operator-=(difference_type count) { return *this += -count; }
  ListIterator& operator++() { return *this += 1; }
  ListIterator& operator--() { return *this -= 1; }
  ListIterator operator++(int) { return ListIterator(at_++); }
  ListIterator operator--(int) { return ListIterator(at_--); }

  friend ListIterator operator+(ListIterator at, difference_type count) { return at += count; }
  friend ListIterator operator+(difference_type count, ListIterator at) { return at += count; }
  friend ListIterator operator-(ListIterator at, difference_type count) { return at -= count; }
  friend difference_type operator-(ListIterator a, ListIterator b) { return a.at_ - b.at_; }

  friend bool operator==(ListIterator a, ListIterator b) { return a.at_ == b.at_; }
  friend bool operator!=(ListIterator a, ListIterator b) { return a.at_ != b.at_; }
  friend bool operator<(ListIterator a, ListIterator b) { return a.at_ < b.at_; }
  friend bool operator<=(ListIterator a, ListIterator b) { return a.at_ <= b.at_; }
  friend bool operator>(ListIterator a, ListIterator b) { return a.at_ > b.at_; }
  friend bool operator>=(ListIterator a, ListIterator b) { return a.at_ >= b.at_; }

 private:
  template <class, bool>
  friend class ListIterator;
  Stored* at_ = nullptr;
};

// at() aborts on a bad index in every build. The other accessors check it with PROFWIRE_ASSERT.
// NOLINTBEGIN(readability-identifier-naming): the names are libprotobuf's
template <class List, class T, bool HoldsPointers>
class ListBase {
 public:
  using value_type = T;
  using size_type = int;
  using difference_type = std::ptrdiff_t;
  using reference = T&;
  using const_reference = const T&;
  using pointer = T*;
  using const_pointer = const T*;
  using iterator = ListIterator<T, HoldsPointers>;
  using const_iterator = ListIterator<const T, HoldsPointers>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;

  bool empty() const { return size_ == 0; }
  int size() const { return size_; }

  const T& Get(int index) const { return begin()[asserted(index)]; }
  T* Mutable(int index) { return &begin()[asserted(index)]; }
  const T& operator[](int index) const { return Get(index); }
  T& operator[](int index) { return *Mutable(index); }
  const T& at(int index) const { return Get(checked(index)); }
  T& at(int index) { return *Mutable(checked(index)); }

  iterator begin() { return iterator(list().mutable_data()); }
  iterator end() { return begin() + size_; }
  const_iterator begin() const { return const_iterator(static_cast<const List&>(*this).data()); }
  const_iterator end() const { return begin() + size_; }
  const_iterator cbegin() const { return begin(); }
  const_iterator cend() const { return end(); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); }
  const_reverse_iterator rend() const { return const_reverse_iterator(begin()); }

  template <class Iterator>
  void Assign(Iterator first, Iterator last) {
    list().Clear();
    list().Add(first, last);
  }
  void CopyFrom(const List& other) {
    if (this == &other) return;
    list().Clear();
    list().MergeFrom(other);
  }
  void SwapElements(int a, int b) {
    std::swap(list().mutable_data()[asserted(a)], list().mutable_data()[asserted(b)]);
  }

  iterator erase(const_iterator first, const_iterator last) {
    const auto start = static_cast<int>(first - cbegin());
    if constexpr (HoldsPointers) {
      list().DeleteSubrange(start, static_cast<int>(last - first));
    } else {
      list().ExtractSubrange(start, static_cast<int>(last - first), nullptr);
    }
    return begin() + start;
  }
  iterator erase(const_iterator position) { return erase(position, position + 1); }

 private:
  friend List;
  friend class std::back_insert_iterator<List>;  // libprotobuf's lists have no push_back()
  ListBase() = default;
  void push_back(T value) { list().Add(std::move(value)); }
  List& list() { return static_cast<List&>(*this); }

  int asserted(int index) const {
    PROFWIRE_ASSERT(index >= 0 && index < size_);
    return index;
  }
  int checked(int index) const {
    if (index < 0 || index >= size_) std::abort();
    return index;
  }

  int size_ = 0;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace profwire::detail::compat
