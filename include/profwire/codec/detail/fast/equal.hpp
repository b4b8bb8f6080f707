// The fast engine's comparison of two messages.
#pragma once

#include <profwire/codec/detail/fast/tuning.hpp>

namespace profwire::detail::fast {

class Comparer {
 public:
  StatusCode code = StatusCode::ok;

  // One call for a whole list keeps the call's cost off each element.
  template <class Message>
  bool same_messages(const Message* a, const Message* b, std::size_t count,
                     std::uint32_t depth_left) {
    for (; count != 0; --count) {
      if (!same_fields(*a++, *b++, FieldsOf<Message>{}, depth_left)) return false;
    }
    return true;
  }

 private:
  bool too_deep() {
    code = StatusCode::too_deep;
    return false;
  }

  template <class Message, class... Fields>
  PROFWIRE_DETAIL_INLINE bool same_fields(const Message& a, const Message& b,
                                          FieldList<Fields...> /*fields*/,
                                          [[maybe_unused]] std::uint32_t depth_left) {
    return same_unknown(a.unknown_fields, b.unknown_fields) &&
           (same_member<typename Fields::Slot>(Fields::in(a), Fields::in(b), depth_left) && ...);
  }

  template <class T>
  PROFWIRE_DETAIL_INLINE bool same(const T& a, const T& b,
                                   [[maybe_unused]] std::uint32_t depth_left) {
    if constexpr (is_inlined<T>()) {
      return depth_left != 0 ? same_fields(a, b, FieldsOf<T>{}, depth_left - 1) : too_deep();
    } else if constexpr (natural_type<T>() == FieldType::message) {
      return depth_left != 0 ? same_messages(&a, &b, 1, depth_left - 1) : too_deep();
    } else {
      return detail::same_value(a, b);
    }
  }

  template <class Slot>
  PROFWIRE_DETAIL_INLINE bool same_member(const typename Slot::Member& a,
                                          const typename Slot::Member& b,
                                          std::uint32_t depth_left) {
    if constexpr (Slot::shape == Shape::repeated) {
      if (a.size() != b.size()) return false;
      using Value = typename Slot::Value;
      if constexpr (natural_type<Value>() == FieldType::message && !is_inlined<Value>()) {
        if (a.empty()) return true;
        return depth_left != 0 ? same_messages(a.data(), b.data(), a.size(), depth_left - 1)
                               : too_deep();
      } else {
        for (std::size_t i = 0; i < a.size(); ++i) {
          if (!same(a[i], b[i], depth_left)) return false;
        }
        return true;
      }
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

// `code` becomes too_deep if that is why the result is false.
template <class Message>
bool equal(const Message& a, const Message& b, std::uint32_t max_depth, StatusCode& code) {
  Comparer comparer;
  const bool same = comparer.same_messages(&a, &b, 1, max_depth);
  code = comparer.code;
  return same;
}

}  // namespace profwire::detail::fast
