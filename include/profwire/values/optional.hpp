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
  void operator=(const Optional&) && = delete;  // this would change a copy: write m.field = x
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

 private:
  friend struct detail::Access;
  detail::OptionalStorage<T> raw_;
};

namespace detail {

template <class T>
inline constexpr bool is_optional = false;
template <class T, auto Default>
inline constexpr bool is_optional<Optional<T, Default>> = true;

// Whether `Field` is an Optional that can be compared with `Other`.
template <class Field, class Other>
inline constexpr bool compares_with = false;
template <class T, auto Default, class Other>
inline constexpr bool compares_with<Optional<T, Default>, Other> =
    stl::is_same_v<T, Other> ||
    (stl::is_same_v<T, Str> && stl::is_convertible_v<const Other&, stl::string_view>) ||
    (stl::is_arithmetic_v<T> &&
     (stl::is_arithmetic_v<Other> || (stl::is_enum_v<Other> && stl::is_convertible_v<Other, int>)));
template <class T, auto Default, class Other, auto OtherDefault>
inline constexpr bool compares_with<Optional<T, Default>, Optional<Other, OtherDefault>> =
    compares_with<Optional<T>, Other>;

template <class A, class B>
using IfComparable = stl::enable_if_t<compares_with<A, B> || compares_with<B, A>, bool>;

// `test(x, y)` for two numbers of one type that stand to each other exactly as a does to b.
template <class A, class B, class Test>
PROFWIRE_DETAIL_INLINE constexpr bool compare_numbers(A a, B b, Test test) {
  const auto x = static_cast<stl::common_type_t<A, B>>(a);
  const auto y = static_cast<stl::common_type_t<A, B>>(b);
  if constexpr (stl::is_integral_v<A> && stl::is_integral_v<B>) {
    // A negative number has wrapped if the common type is unsigned.
    if ((a < 0) != (x < 0) || (b < 0) != (y < 0)) return a < 0 ? test(0, 1) : test(1, 0);
  } else if constexpr (stl::is_integral_v<A> || stl::is_integral_v<B>) {
    // Rounding the integer may have hidden a difference. The other number is then whole, but can be
    // one more than the integer's type holds, so half of it is taken from both sides.
    using Integer = stl::conditional_t<stl::is_integral_v<A>, A, B>;
    if (x <= y && y <= x) {
      const auto half = static_cast<Integer>(x / 2);
      return test(static_cast<Integer>(a - static_cast<A>(half)),
                  static_cast<Integer>(b - static_cast<B>(half)));
    }
  }
  return test(x, y);
}

// The same for Optionals, strings and enums too.
template <class A, class B, class Test>
PROFWIRE_DETAIL_INLINE constexpr bool compare_values(const A& a, const B& b, Test test) {
  if constexpr (is_optional<A> && is_optional<B>) {
    return a.has_value() ? detail::compare_values(*a, b, test) : test(0, b.has_value() ? 1 : 0);
  } else if constexpr (is_optional<A>) {
    return a.has_value() ? detail::compare_values(*a, b, test) : test(0, 1);
  } else if constexpr (is_optional<B>) {
    return b.has_value() ? detail::compare_values(a, *b, test) : test(1, 0);
  } else if constexpr (stl::is_same_v<A, B>) {
    return test(a, b);
  } else if constexpr (stl::is_same_v<A, Str>) {
    return test(a, detail::view_of(b));
  } else if constexpr (stl::is_same_v<B, Str>) {
    return test(detail::view_of(a), b);
  } else {
    return detail::compare_numbers(+a, +b, test);
  }
}

}  // namespace detail

// An Optional compares with a value or another Optional. As with std::optional, unset equals no
// value, not even its default, and comes before every one. Numbers of different types compare by
// their exact values, so -1 is below 0U.
template <class A, class B>
constexpr detail::IfComparable<A, B> operator==(const A& a, const B& b) {
  return detail::compare_values(a, b, [](const auto& x, const auto& y) { return x == y; });
}
template <class A, class B>
constexpr detail::IfComparable<A, B> operator<(const A& a, const B& b) {
  return detail::compare_values(a, b, [](const auto& x, const auto& y) { return x < y; });
}
template <class A, class B>
constexpr detail::IfComparable<A, B> operator<=(const A& a, const B& b) {
  return detail::compare_values(a, b, [](const auto& x, const auto& y) { return x <= y; });
}
template <class A, class B>
constexpr detail::IfComparable<A, B> operator!=(const A& a, const B& b) {
  return !(a == b);
}
template <class A, class B>
constexpr detail::IfComparable<A, B> operator>(const A& a, const B& b) {
  return b < a;
}
template <class A, class B>
constexpr detail::IfComparable<A, B> operator>=(const A& a, const B& b) {
  return b <= a;
}

}  // namespace profwire
