// A scalar or string field that knows whether it is set.
#pragma once

#include <profwire/values/str.hpp>

namespace profwire {
namespace detail {

// C++17 takes no float or string as a template argument, so those defaults come by address.
template <class T, auto Default>
constexpr T make_default() {
  using Given = decltype(Default);
  if constexpr (stl::is_null_pointer_v<Given>) {
    return T{};
  } else if constexpr (stl::is_pointer_v<Given>) {
    static_assert(stl::is_same_v<Given, const T*>,
                  "A default given by address must be a constexpr variable of the field's type");
    return *Default;
  } else {
    static_assert(stl::is_convertible_v<Given, T>, "The default is not of the field's type");
    return T{Default};
  }
}

template <class T, auto Default>
inline constexpr T default_value = make_default<T, Default>();

template <class T, class Other>
inline constexpr bool compares_with =
    stl::is_same_v<T, Str> ? stl::is_convertible_v<const Other&, stl::string_view>
                           : stl::is_arithmetic_v<T>&& stl::is_arithmetic_v<Other>;

template <class T, class Other>
constexpr bool equals_exactly(T value, const Other& other) {
  if constexpr (stl::is_same_v<T, Str>) {
    return value == detail::view_of(other);
  } else {
    using Common = stl::common_type_t<T, Other>;
    const bool same_sign = stl::is_floating_point_v<Common> || (value > T{}) == (other > Other{});
    return same_sign && static_cast<Common>(value) == static_cast<Common>(other);
  }
}

// Padding would make a message of int64 fields half again as large, and slower for it. 32-bit cores
// keep word alignment, since some cannot load without it.
#if SIZE_MAX > UINT32_MAX
#pragma pack(push, 1)
#else
#pragma pack(push, 4)
#endif
template <class T>
struct OptionalStorage {
  constexpr OptionalStorage() = default;
  constexpr explicit OptionalStorage(T given) : value(given), is_set(true) {}
  constexpr bool has_value() const { return is_set; }

  T value{};
  bool is_set = false;
};
#pragma pack(pop)

// A set string never has a null pointer, which saves the flag.
template <>
struct OptionalStorage<Str> {
  constexpr OptionalStorage() = default;
  constexpr explicit OptionalStorage(Str given)
      : value(Access::make<Str>(given.data(), given.size())) {}
  constexpr bool has_value() const { return Access::raw(value).data != nullptr; }

  Str value;
};

}  // namespace detail

// A proto2 field, or a proto3 `optional` one. When unset it reads as its default: zero, or
// `Default`, as in Optional<std::int32_t, 3> and Optional<float, &a_constexpr_float>.
template <class T, auto Default = nullptr>
class Optional {
 public:
  using value_type = T;

  constexpr Optional() = default;
  constexpr Optional(T value) : raw_(value) {}

  // A literal, for Optional<Str>.
  template <
      class Char, std::size_t Size,
      detail::stl::enable_if_t<
          detail::stl::is_same_v<T, Str> && detail::stl::is_same_v<Char, const char>, int> = 0>
  PROFWIRE_DETAIL_CONSTEVAL Optional(Char (&literal)[Size]) : raw_(Str(literal)) {}
  template <std::size_t Size>
  Optional(const char (&&temporary)[Size]) = delete;  // it would dangle: use arena.copy(x)

  constexpr Optional(const Optional&) = default;
  constexpr Optional& operator=(const Optional&) & = default;
  [[deprecated(
      "this assigns to a copy and changes nothing: write `m.field = x`")]] constexpr Optional&
  operator=(const Optional&) && = default;

  template <class Text, detail::stl::enable_if_t<detail::is_foreign_text<Text>, int> = 0>
  void operator=(Text&& text) = delete;  // say whose memory it is: arena.copy(x) or borrow(x)

  constexpr bool has_value() const { return raw_.has_value(); }
  constexpr explicit operator bool() const {
    static_assert(!detail::stl::is_same_v<T, bool>,
                  "For an Optional<bool>, say which is meant: *flag, or flag.has_value()");
    return has_value();
  }

  constexpr T operator*() const {
    if constexpr (detail::stl::is_null_pointer_v<decltype(Default)>) {
      return raw_.value;
    } else {
      return value_or(detail::default_value<T, Default>);
    }
  }
  // For Optional<Str>.
  constexpr const Str* operator->() const {
    return has_value() ? &raw_.value : &detail::default_value<T, Default>;
  }
  constexpr T value_or(T fallback) const { return has_value() ? T(raw_.value) : fallback; }

  constexpr void reset() { raw_ = {}; }

  // As with std::optional, an unset field equals no value, not even its default.
  friend constexpr bool operator==(const Optional& a, const Optional& b) {
    return a.has_value() == b.has_value() && *a == *b;
  }
  friend constexpr bool operator!=(const Optional& a, const Optional& b) { return !(a == b); }

  // The other side is not converted to T first, which could narrow it.
  template <class Other, detail::stl::enable_if_t<detail::compares_with<T, Other>, int> = 0>
  friend constexpr bool operator==(const Optional& a, const Other& b) {
    return a.has_value() && detail::equals_exactly(*a, b);
  }
  template <class Other, detail::stl::enable_if_t<detail::compares_with<T, Other>, int> = 0>
  friend constexpr bool operator==(const Other& a, const Optional& b) {
    return b.has_value() && detail::equals_exactly(*b, a);
  }
  template <class Other, detail::stl::enable_if_t<detail::compares_with<T, Other>, int> = 0>
  friend constexpr bool operator!=(const Optional& a, const Other& b) {
    return !(a == b);
  }
  template <class Other, detail::stl::enable_if_t<detail::compares_with<T, Other>, int> = 0>
  friend constexpr bool operator!=(const Other& a, const Optional& b) {
    return !(b == a);
  }

 private:
  friend struct detail::Access;
  detail::OptionalStorage<T> raw_;
};

namespace detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T, auto Default>
inline constexpr bool is_optional<Optional<T, Default>> = true;

// Whether `Field` is an Optional that can be ordered against `Other`.
template <class Field, class Other>
inline constexpr bool orders_with = false;
template <class T, auto Default, class Other>
inline constexpr bool orders_with<Optional<T, Default>, Other> =
    stl::is_same_v<T, Other> || compares_with<T, Other> ||
    (stl::is_arithmetic_v<T> && stl::is_enum_v<Other> && stl::is_convertible_v<Other, int>);
template <class T, auto Default, class Other, auto OtherDefault>
inline constexpr bool orders_with<Optional<T, Default>, Optional<Other, OtherDefault>> =
    stl::is_same_v<T, Other> || compares_with<T, Other>;

template <class A, class B>
using IfOrdered = stl::enable_if_t<orders_with<A, B> || orders_with<B, A>, bool>;

// Whether a < b, or with `OrEqual` whether a <= b, by the exact values of two numbers.
template <bool OrEqual, class A, class B>
PROFWIRE_DETAIL_INLINE constexpr bool is_below(A a, B b) {
  const auto x = static_cast<stl::common_type_t<A, B>>(a);
  const auto y = static_cast<stl::common_type_t<A, B>>(b);
  if constexpr (stl::is_integral_v<A> && stl::is_integral_v<B>) {
    // A negative number has wrapped if the common type is unsigned.
    if ((a < 0) != (x < 0) || (b < 0) != (y < 0)) return a < 0;
  } else if constexpr (stl::is_integral_v<A> || stl::is_integral_v<B>) {
    // Rounding the integer may have hidden a difference. The other number is then whole, but can be
    // one more than the integer's type holds, so half of it is taken from both sides.
    using Integer = stl::conditional_t<stl::is_integral_v<A>, A, B>;
    if (x <= y && y <= x) {
      const auto half = static_cast<Integer>(x / 2);
      return detail::is_below<OrEqual>(static_cast<Integer>(a - static_cast<A>(half)),
                                       static_cast<Integer>(b - static_cast<B>(half)));
    }
  }
  return OrEqual ? x <= y : x < y;
}

// The same for Optionals, strings and enums too.
template <bool OrEqual, class A, class B>
PROFWIRE_DETAIL_INLINE constexpr bool comes_before(const A& a, const B& b) {
  if constexpr (is_optional<A> && is_optional<B>) {
    return a.has_value() ? detail::comes_before<OrEqual>(*a, b) : OrEqual || b.has_value();
  } else if constexpr (is_optional<A>) {
    return !a.has_value() || detail::comes_before<OrEqual>(*a, b);
  } else if constexpr (is_optional<B>) {
    return b.has_value() && detail::comes_before<OrEqual>(a, *b);
  } else if constexpr (compares_with<Str, A>) {
    return detail::is_below<OrEqual>(detail::view_of(a).compare(detail::view_of(b)), 0);
  } else if constexpr (stl::is_same_v<A, B>) {
    return OrEqual ? a <= b : a < b;
  } else {
    return detail::is_below<OrEqual>(+a, +b);
  }
}

}  // namespace detail

// As with std::optional, unset comes before every value.
template <class A, class B>
constexpr detail::IfOrdered<A, B> operator<(const A& a, const B& b) {
  return detail::comes_before<false>(a, b);
}
template <class A, class B>
constexpr detail::IfOrdered<A, B> operator<=(const A& a, const B& b) {
  return detail::comes_before<true>(a, b);
}
template <class A, class B>
constexpr detail::IfOrdered<A, B> operator>(const A& a, const B& b) {
  return detail::comes_before<false>(b, a);
}
template <class A, class B>
constexpr detail::IfOrdered<A, B> operator>=(const A& a, const B& b) {
  return detail::comes_before<true>(b, a);
}

}  // namespace profwire
