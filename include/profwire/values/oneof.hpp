// A oneof: at most one of several fields.
#pragma once

#include <profwire/values/box.hpp>
#include <profwire/values/optional.hpp>

namespace profwire {

// Which field of a oneof is set. Its value is the field's number, or 0. It has no enumerators, so
// that compilers do not warn of the cases in a switch.
enum class Which : std::uint32_t {};

// Names one field of a oneof. T is a scalar, Str or Box<Message>; `Default` is as for Optional. It
// converts to a Which, so it can label a `case`, and to no number: `attr.i` is not the field's
// value.
template <std::uint32_t Number, class T, auto Default = nullptr>
struct Case {
  constexpr operator Which() const { return Which{Number}; }
};

namespace detail {

template <class T>
inline constexpr bool is_box = false;
template <class Message>
inline constexpr bool is_box<Box<Message>> = true;

template <class T>
struct Identity {
  using Type = T;
};

// Holds the bytes of a scalar, a Str or a pointer to a message.
struct RawOneof {
  alignas(8) unsigned char bytes[sizeof(Str) > 8 ? sizeof(Str) : 8] = {};
  std::uint32_t number = 0;

  template <class T>
  PROFWIRE_DETAIL_INLINE T load() const {
    T value;
    copy_bytes(&value, bytes, sizeof value);  // NOLINT(bugprone-sizeof-expression)
    return value;
  }

  template <class T>
  PROFWIRE_DETAIL_INLINE void store(std::uint32_t new_number, T value) {
    copy_bytes(bytes, &value, sizeof value);  // NOLINT(bugprone-sizeof-expression)
    number = new_number;
  }
};

}  // namespace detail

//   struct Shape {
//     static constexpr Case<1, double> radius{};
//     static constexpr Case<2, Box<Polygon>> polygon{};
//     Oneof<radius, polygon> kind;
//   };
//   shape.kind.set(Shape::radius, 2.5);
template <const auto&... Cases>
class Oneof {
 public:
  constexpr Oneof() = default;
  constexpr Oneof(Oneof&& other) noexcept : raw_(detail::take(other.raw_)) {}
  constexpr Oneof& operator=(Oneof&& other) noexcept {
    raw_ = detail::take(other.raw_);
    return *this;
  }
  Oneof(const Oneof&) = delete;             // copies would share a message: move, or use clone()
  Oneof& operator=(const Oneof&) = delete;  // copies would share a message: move, or use clone()

  constexpr Which which() const { return Which{raw_.number}; }
  constexpr bool has_value() const { return raw_.number != 0; }

  template <std::uint32_t Number, class T, auto Default>
  constexpr bool holds(Case<Number, T, Default> /*field*/) const {
    require_own<Case<Number, T, Default>>();
    return raw_.number == Number;
  }

  // The field's value, or its default when another field, or none, is set.
  template <std::uint32_t Number, class T, auto Default>
  decltype(auto) get(Case<Number, T, Default> field) const {
    if constexpr (detail::is_box<T>) {
      using Message = typename T::value_type;
      const Message* const message =
          holds(field) ? raw_.load<Message*>() : &detail::default_instance<Message>;
      return *message;
    } else {
      return T(holds(field) ? raw_.load<T>() : detail::default_value<T, Default>);
    }
  }

  // Replaces whichever field was set. A message comes as a Box, such as borrow(message); an unset
  // Box leaves no field set.
  template <std::uint32_t Number, class T, auto Default>
  PROFWIRE_DETAIL_INLINE void set(Case<Number, T, Default> /*field*/,
                                  typename detail::Identity<T>::Type value) {
    require_own<Case<Number, T, Default>>();
    if constexpr (detail::is_box<T>) {
      raw_.store(value.has_value() ? Number : 0, value.get());
    } else {
      raw_.store(Number, value);
    }
  }

  // As Box::ensure. When the arena is full, the oneof stays as it was.
  template <std::uint32_t Number, class Message>
  [[nodiscard]] PROFWIRE_DETAIL_INLINE Message* ensure(Arena& arena,
                                                       Case<Number, Box<Message>> field) {
    Message* const message =
        holds(field) ? raw_.load<Message*>() : detail::allocate_empty<Message>(arena);
    if (message != nullptr) raw_.store(Number, message);
    return message;
  }
  template <class Growing, std::uint32_t Number, class Message, detail::IfGrowing<Growing> = 0>
  Message& ensure(Growing& arena, Case<Number, Box<Message>> field) {
    return detail::or_abort(ensure(detail::as_plain_arena(arena), field));
  }

  constexpr void reset() { raw_.number = 0; }

 private:
  friend struct detail::Access;

  template <class Given>
  static constexpr void require_own() {
    static_assert((detail::stl::is_same_v<Given, detail::stl::decay_t<decltype(Cases)>> || ...),
                  "This Case is not a field of this Oneof");
  }

  detail::RawOneof raw_;
};

}  // namespace profwire
