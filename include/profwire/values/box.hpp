// A singular submessage.
#pragma once

#include <profwire/values/detail/adding.hpp>

namespace profwire {

// Points to a message in an arena, or to one that it borrows. Reading never sets it: when unset it
// reads as an empty message. Writing goes through ensure() or get().
template <class Message>
class Box {
 public:
  using value_type = Message;

  constexpr Box() = default;
  constexpr Box(Box&& other) noexcept : raw_(detail::take(other.raw_)) {}
  constexpr Box& operator=(Box&& other) noexcept {
    raw_ = detail::take(other.raw_);
    return *this;
  }
  Box(const Box&) = delete;             // two boxes would share one message: move, or use clone()
  Box& operator=(const Box&) = delete;  // two boxes would share one message: move, or use clone()

  constexpr bool has_value() const { return raw_ != nullptr; }
  constexpr explicit operator bool() const { return has_value(); }

  constexpr const Message& operator*() const {
    return has_value() ? *raw_ : detail::default_instance<Message>;
  }
  constexpr const Message* operator->() const { return &**this; }

  // Null when unset.
  constexpr Message* get() { return raw_; }
  constexpr const Message* get() const { return raw_; }

  // Sets it to an empty message if it is unset, and returns the message; null when the arena is
  // full.
  [[nodiscard]] PROFWIRE_DETAIL_INLINE Message* ensure(Arena& arena) {
    if (raw_ == nullptr) raw_ = detail::allocate_empty<Message>(arena);
    return raw_;
  }
  // The same with a GrowingArena, which is never full.
  template <class Growing, detail::IfGrowing<Growing> = 0>
  Message& ensure(Growing& arena) {
    return detail::or_abort(ensure(detail::as_plain_arena(arena)));
  }

  constexpr void reset() { raw_ = nullptr; }

 private:
  friend struct detail::Access;
  constexpr explicit Box(Message* borrowed) : raw_(borrowed) {}

  Message* raw_ = nullptr;
};

}  // namespace profwire
