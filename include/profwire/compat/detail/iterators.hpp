// The iterators of RepeatedField and RepeatedPtrField. They are classes and not pointers, so that
// `++list.begin()` compiles as it does with libprotobuf.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace profwire::detail::compat {

// Iterates over an array of `Stored`, which is T or a pointer to T. T may be const.
template <class T, class Stored = T>
class ListIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  ListIterator() = default;
  explicit ListIterator(Stored* at) : at_(at) {}
  template <class Other, class OtherStored,
            class = std::enable_if_t<std::is_same_v<const Other, T>>>
  ListIterator(ListIterator<Other, OtherStored> other) : at_(other.at_) {}

  T* operator->() const {
    if constexpr (std::is_same_v<Stored, T>) {
      return at_;
    } else {
      return *at_;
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
  template <class, class>
  friend class ListIterator;
  Stored* at_ = nullptr;
};

// std::back_insert_iterator for a list that has Add() and no push_back().
template <class List>
class AddIterator {
 public:
  using iterator_category = std::output_iterator_tag;
  using value_type = typename List::value_type;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = void;

  explicit AddIterator(List* list) : list_(list) {}

  AddIterator& operator=(value_type value) {
    list_->Add(std::move(value));
    return *this;
  }
  AddIterator& operator*() { return *this; }
  AddIterator& operator++() { return *this; }
  AddIterator& operator++(int) { return *this; }

 private:
  List* list_;
};

}  // namespace profwire::detail::compat
