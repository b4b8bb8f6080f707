// A scalar or string field that knows whether it is set.
#pragma once

#include <profwire/values/detail/ordering.hpp>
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
  using Key = detail::ordering::KeyFor<T>;
  using Self = detail::ordering::OneField<Optional, Key>;
  using Value = detail::ordering::Value<Key>;
  using Any = detail::ordering::FieldOrValue<Key>;

 public:
  using value_type = T;

  constexpr Optional() = default;
  constexpr Optional(T value) : raw_(value) {}

  // A literal, for Optional<Str>.
  template <
      class Char, std::size_t Size,
      detail::stl::enable_if_t<
          detail::stl::is_same_v<T, Str> && detail::stl::is_same_v<Char, const char>, int> = 0>
  constexpr Optional(Char (&literal)[Size]) : raw_(Str(literal)) {}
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

  // As with std::optional, unset comes before every value. These are templates, and both their
  // arguments need a conversion, so that a program's own operator is always the better match.
  template <class = void>
  friend constexpr bool operator<(Self a, Any b) {
    return detail::ordering::is_less(a, b);
  }
  template <class = void>
  friend constexpr bool operator>(Self a, Any b) {
    return detail::ordering::is_less(b, a);
  }
  template <class = void>
  friend constexpr bool operator<=(Self a, Any b) {
    return detail::ordering::is_at_most(a, b);
  }
  template <class = void>
  friend constexpr bool operator>=(Self a, Any b) {
    return detail::ordering::is_at_most(b, a);
  }
  template <class = void>
  friend constexpr bool operator<(Value a, Self b) {
    return detail::ordering::is_less(a, b);
  }
  template <class = void>
  friend constexpr bool operator>(Value a, Self b) {
    return detail::ordering::is_less(b, a);
  }
  template <class = void>
  friend constexpr bool operator<=(Value a, Self b) {
    return detail::ordering::is_at_most(a, b);
  }
  template <class = void>
  friend constexpr bool operator>=(Value a, Self b) {
    return detail::ordering::is_at_most(b, a);
  }

 private:
  friend struct detail::Access;
  detail::OptionalStorage<T> raw_;
};

}  // namespace profwire
