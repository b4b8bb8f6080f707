// How a stand-in holds a string or a submessage.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace profwire::detail::compat {

// Never destroyed, so that the destructors of static objects can still read it.
template <class T>
const T& empty_instance() {
  static const T* const instance = new T();
  return *instance;
}

// As in libprotobuf, the value stays where it is when its message is moved, and Clear() empties it
// and keeps it. Programs lean on both, with a view of a name or a reference that outlives a clear.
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

  // For a string, and text from elsewhere. Both ways are quicker than assign() on an empty one.
  void set_text(const char* data, std::size_t size) {
    if (value_ == nullptr) {
      value_ = std::make_unique<T>(data, size);
    } else {
      value_->clear();
      value_->append(data, size);
    }
    is_set_ = true;
  }

  // Null when unset, except that libprotobuf also hands over a submessage that it has kept.
  T* release() {
    const bool was_set = std::exchange(is_set_, false);
    return was_set || !std::is_same_v<T, std::string> ? value_.release() : nullptr;
  }

  // Null leaves it unset.
  void adopt(T* value) {
    value_.reset(value);
    is_set_ = value != nullptr;
  }

  void reset() {
    if (!std::exchange(is_set_, false)) return;
    if constexpr (std::is_same_v<T, std::string>) {
      value_->clear();
    } else {
      value_->Clear();
    }
  }

 private:
  std::unique_ptr<T> value_;
  bool is_set_ = false;
};

// What a string's setter takes: a string or a view of any library, or a pointer and a size.
template <class Text>
void assign_text(std::string* to, Text&& text) {
  if constexpr (std::is_convertible_v<Text, std::string> ||
                std::is_convertible_v<Text, std::string_view>) {
    to->assign(std::forward<Text>(text));
  } else {
    to->assign(text.data(), text.size());
  }
}

template <class Size>
void assign_text(std::string* to, const void* data, Size size) {
  to->assign(static_cast<const char*>(data), static_cast<std::size_t>(size));
}

}  // namespace profwire::detail::compat
