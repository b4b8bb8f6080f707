// The iterators of libprotobuf's lists, where a pointer will not do.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>

namespace profwire::detail::compat {

// Goes through an array of pointers, and gives what they point to. T may be const.
template <class T>
class PointeeIterator {
 public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<T>;
  using difference_type = std::ptrdiff_t;
  using pointer = T*;
  using reference = T&;

  PointeeIterator() = default;
  explicit PointeeIterator(value_type* const* at) : at_(at) {}
  template <class Other, class = std::enable_if_t<std::is_same_v<const Other, T>>>
  PointeeIterator(PointeeIterator<Other> other) : at_(other.at_) {}

  T& operator*() const { return **at_; }
  T* operator->() const { return *at_; }
  T& operator[](difference_type index) const { return *at_[index]; }

  PointeeIterator& operator+=(difference_type count) {
    at_ += count;
    return *this;
  }
  PointeeIterator& operator-=(difference_type count) { return *this += -count; }
  PointeeIterator& operator++() { return *this += 1; }
  PointeeIterator& operator--() { return *this -= 1; }
  PointeeIterator operator++(int) { return PointeeIterator(at_++); }
  PointeeIterator operator--(int) { return PointeeIterator(at_--); }

  friend PointeeIterator operator+(PointeeIterator at, difference_type count) {
    return at += count;
  }
  friend PointeeIterator operator+(difference_type count, PointeeIterator at) {
    return at += count;
  }
  friend PointeeIterator operator-(PointeeIterator at, difference_type count) {
    return at -= count;
  }
  friend difference_type operator-(PointeeIterator a, PointeeIterator b) { return a.at_ - b.at_; }

  friend bool operator==(PointeeIterator a, PointeeIterator b) { return a.at_ == b.at_; }
  friend bool operator!=(PointeeIterator a, PointeeIterator b) { return a.at_ != b.at_; }
  friend bool operator<(PointeeIterator a, PointeeIterator b) { return a.at_ < b.at_; }
  friend bool operator<=(PointeeIterator a, PointeeIterator b) { return a.at_ <= b.at_; }
  friend bool operator>(PointeeIterator a, PointeeIterator b) { return a.at_ > b.at_; }
  friend bool operator>=(PointeeIterator a, PointeeIterator b) { return a.at_ >= b.at_; }

 private:
  friend class PointeeIterator<const T>;
  value_type* const* at_ = nullptr;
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
