// Comparing messages.
#pragma once

#include <cstdint>
#include <type_traits>

#include <profwire/codec/options.hpp>
#include <profwire/fields/detail/schema.hpp>
#include <profwire/values/status.hpp>

namespace profwire {

// Converts to true when two messages are equal. When it is false, status() tells a difference (ok)
// from messages too deep to compare.
class [[nodiscard]] Equality {
 public:
  constexpr operator bool() const { return equal_; }
  constexpr Status status() const { return Status(code_); }

 private:
  friend struct detail::Access;
  constexpr Equality(bool equal, StatusCode code) : equal_(equal), code_(code) {}

  bool equal_;
  StatusCode code_;
};

namespace detail {

class Comparer {
 public:
  StatusCode code = StatusCode::ok;

  template <class Message>
  bool same_message(const Message& a, const Message& b, std::uint32_t depth_left) {
    return same_bytes(a.unknown_fields.bytes(), b.unknown_fields.bytes()) &&
           same_fields(a, b, FieldsOf<Message>{}, depth_left);
  }

 private:
  static bool same_bytes(Bytes a, Bytes b) {
    return make_str(a.data(), a.size()) == make_str(b.data(), b.size());
  }

  bool too_deep() {
    code = StatusCode::too_deep;
    return false;
  }

  template <class Message, class... Fields>
  bool same_fields([[maybe_unused]] const Message& a, [[maybe_unused]] const Message& b,
                   FieldList<Fields...> /*fields*/, [[maybe_unused]] std::uint32_t depth_left) {
    return (same_member<typename Fields::Slot>(Fields::in(a), Fields::in(b), depth_left) && ...);
  }

  template <class T>
  bool same(const T& a, const T& b, [[maybe_unused]] std::uint32_t depth_left) {
    if constexpr (natural_type<T>() == FieldType::message) {
      return depth_left != 0 ? same_message(a, b, depth_left - 1) : too_deep();
    } else {
      return detail::same_value(a, b);
    }
  }

  template <class Slot>
  bool same_member(const typename Slot::Member& a, const typename Slot::Member& b,
                   std::uint32_t depth_left) {
    if constexpr (Slot::shape == Shape::repeated) {
      if (a.size() != b.size()) return false;
      for (std::size_t i = 0; i < a.size(); ++i) {
        if (!same(a[i], b[i], depth_left)) return false;
      }
      return true;
    } else if constexpr (Slot::shape == Shape::map) {
      if (a.size() != b.size()) return false;
      for (const auto& entry : a) {
        if (depth_left == 0) return too_deep();
        const auto* const other = b.get(entry.key);
        if (other == nullptr || !same(entry.value, *other, depth_left - 1)) return false;
      }
      return true;
    } else {
      if (Slot::has(a) != Slot::has(b)) return false;
      return !Slot::has(a) || same(Slot::get(a), Slot::get(b), depth_left);
    }
  }
};

}  // namespace detail

// Equal messages have the same fields set to the same values. Floats compare by their bits, maps in
// any order, and unknown fields byte for byte.
template <class Message>
Equality equal(const Message& a, const Message& b, const WalkOptions& options = {}) {
  detail::Comparer comparer;
  const bool same = comparer.same_message(a, b, options.max_depth);
  return detail::Access::make<Equality>(same, comparer.code);
}

// equal() at the default depth. A namespace of messages gets these with `using
// profwire::operator==;`.
template <class Message, std::enable_if_t<detail::is_message<Message>, int> = 0>
bool operator==(const Message& a, const Message& b) {
  return profwire::equal(a, b);
}

template <class Message, std::enable_if_t<detail::is_message<Message>, int> = 0>
bool operator!=(const Message& a, const Message& b) {
  return !profwire::equal(a, b);
}

}  // namespace profwire
