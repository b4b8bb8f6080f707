// The work behind Optional's <, <=, > and >=. Both sides are converted to an Operand, so that
// numbers of any two types compare by their true values: -1 is less than an unsigned 1.
#pragma once

#include <profwire/values/str.hpp>

namespace profwire {

template <class T, auto Default>
class Optional;

namespace detail::ordering {

// A NaN is in no order with anything.
enum class Order : std::uint8_t { less, same, greater, none };

template <class T>
PROFWIRE_DETAIL_INLINE constexpr Order order_of(const T& a, const T& b) {
  if (a < b) return Order::less;
  if (b < a) return Order::greater;
  if constexpr (stl::is_floating_point_v<T>) {
    if (!(a <= b)) return Order::none;
  }
  return Order::same;
}

// Any integer, plain enum, float or double, with nothing lost.
struct Number {
  template <class T>
  static constexpr bool holds = stl::is_convertible_v<T, double> && sizeof(T) <= 8 &&
                                (stl::is_arithmetic_v<T> || stl::is_enum_v<T>);

  constexpr Number() = default;
  template <class T, stl::enable_if_t<holds<T>, int> = 0>
  PROFWIRE_DETAIL_INLINE constexpr Number(T value) : is_real(stl::is_floating_point_v<T>) {
    if constexpr (stl::is_floating_point_v<T>) {
      real = static_cast<double>(value);
    } else {
      bits = static_cast<std::uint64_t>(value);
      is_negative = bits != 0 && !(value > T{});
    }
  }

  bool is_real = false;
  bool is_negative = false;  // of an integer
  std::uint64_t bits = 0;    // of an integer, in two's complement
  double real = 0;
};

PROFWIRE_DETAIL_INLINE constexpr Order order_of_integers(const Number& a, const Number& b) {
  if (a.is_negative != b.is_negative) return a.is_negative ? Order::less : Order::greater;
  return order_of(a.bits, b.bits);
}

constexpr Order order_of_integer_and_real(const Number& integer, double real) {
  const double rounded = integer.is_negative
                             ? static_cast<double>(static_cast<std::int64_t>(integer.bits))
                             : static_cast<double>(integer.bits);
  const Order order = order_of(rounded, real);
  if (order != Order::same) return order;
  // Rounding may have hidden a difference. `real` is now known to be a whole number.
  if (real >= 0x1p64) return Order::less;
  return order_of_integers(integer,
                           integer.is_negative ? Number(static_cast<std::int64_t>(real))
                                               : Number(static_cast<std::uint64_t>(real)));
}

PROFWIRE_DETAIL_INLINE constexpr Order order_of(const Number& a, const Number& b) {
  if (a.is_real && b.is_real) return order_of(a.real, b.real);
  if (!a.is_real && !b.is_real) return order_of_integers(a, b);
  if (b.is_real) return order_of_integer_and_real(a, b.real);
  const Order order = order_of_integer_and_real(b, a.real);
  return order == Order::less ? Order::greater : order == Order::greater ? Order::less : order;
}

// Optionals with the same key can be ordered among each other.
template <class T>
using KeyFor = stl::conditional_t<stl::is_arithmetic_v<T>, Number, T>;

template <class Key, class T>
inline constexpr bool is_value_for =
    stl::is_convertible_v<const T&,
                          stl::conditional_t<stl::is_same_v<Key, Str>, stl::string_view, Key>>;

template <class Key, class T>
PROFWIRE_DETAIL_INLINE constexpr Key key_of(const T& value) {
  if constexpr (stl::is_same_v<Key, Str>) {
    const stl::string_view text = detail::view_of(value);
    return Access::make<Str>(text.data(), text.size());
  } else {
    return value;
  }
}

// One side of a comparison. The three types below differ only in what converts to them: one type of
// Optional, a plain value, or either of any Optional and a value.
template <class Key>
struct Operand {
  bool is_set;
  Key key;
};

template <class Field, class Key>
struct OneField : Operand<Key> {
  PROFWIRE_DETAIL_INLINE constexpr OneField(const Field& field)
      : Operand<Key>{field.has_value(), *field} {}
};

template <class Key>
struct Value : Operand<Key> {
  template <class T, stl::enable_if_t<is_value_for<Key, T>, int> = 0>
  PROFWIRE_DETAIL_INLINE constexpr Value(const T& value)
      : Operand<Key>{true, ordering::key_of<Key>(value)} {}
};

template <class Key>
struct FieldOrValue : Operand<Key> {
  template <class T, auto Default, stl::enable_if_t<stl::is_same_v<KeyFor<T>, Key>, int> = 0>
  PROFWIRE_DETAIL_INLINE constexpr FieldOrValue(const Optional<T, Default>& field)
      : Operand<Key>{field.has_value(), *field} {}
  template <class T, stl::enable_if_t<is_value_for<Key, T>, int> = 0>
  PROFWIRE_DETAIL_INLINE constexpr FieldOrValue(const T& value) : Operand<Key>(Value<Key>(value)) {}
};

// Unset comes before every value.
template <class Key>
PROFWIRE_DETAIL_INLINE constexpr Order order_of_operands(const Operand<Key>& a,
                                                         const Operand<Key>& b) {
  return a.is_set && b.is_set ? ordering::order_of(a.key, b.key) : order_of(a.is_set, b.is_set);
}

template <class Key>
PROFWIRE_DETAIL_INLINE constexpr bool is_less(const Operand<Key>& a, const Operand<Key>& b) {
  return ordering::order_of_operands(a, b) == Order::less;
}

template <class Key>
PROFWIRE_DETAIL_INLINE constexpr bool is_at_most(const Operand<Key>& a, const Operand<Key>& b) {
  const Order order = ordering::order_of_operands(a, b);
  return order == Order::less || order == Order::same;
}

}  // namespace detail::ordering
}  // namespace profwire
