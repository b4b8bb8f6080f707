// Owned, in which a stand-in holds a singular string or submessage, and the default instances.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace profwire::detail::compat {

// Returns the default instance of T. It is never destroyed, so that the destructors of static
// objects can still read it.
template <class T>
const T& empty_instance() {
  static const T* const instance = new T();
  return *instance;
}

inline void make_empty(std::string& text) { text.clear(); }
template <class Message>
void make_empty(Message& message) {
  message.Clear();
}

// An optional value on the heap. As in libprotobuf, the value keeps its address when its message is
// moved, and clearing the field empties the value without freeing it. Programs rely on both, for
// example by keeping a reference across a call of Clear().
template <class T>
class Owned {
 public:
  using value_type = T;

  bool has_value() const { return is_set_; }
  const T& operator*() const { return value_ != nullptr ? *value_ : compat::empty_instance<T>(); }

  T* ensure() {
    if (value_ == nullptr) value_ = std::make_unique<T>();
    is_set_ = true;
    return value_.get();
  }

  // Sets a string. Both branches are quicker than assign() on an empty string. Pre: `text` does not
  // point into this string.
  void set_text(std::string_view text) {
    if (value_ == nullptr) {
      value_ = std::make_unique<T>(text);
    } else {
      value_->clear();
      value_->append(text);
    }
    is_set_ = true;
  }

  // Gives up ownership. An unset field gives null, except that a submessage in proto2 gives the
  // empty object that was kept when it was cleared, if any, as in libprotobuf.
  T* release(bool is_proto3) {
    const bool was_set = std::exchange(is_set_, false);
    return was_set || !(is_proto3 || std::is_same_v<T, std::string>) ? value_.release() : nullptr;
  }

  // Takes ownership of `value`. Null makes the field unset.
  void adopt(T* value) {
    value_.reset(value);
    is_set_ = value != nullptr;
  }

  // Empties the value even if it is unset, since a pointer that was kept may have written to it.
  void reset() {
    is_set_ = false;
    if (value_ != nullptr) compat::make_empty(*value_);
  }

 private:
  std::unique_ptr<T> value_;
  bool is_set_ = false;
};

}  // namespace profwire::detail::compat
