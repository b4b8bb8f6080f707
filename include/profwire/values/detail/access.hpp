// How the codec reaches the private parts of the value types, and creates empty values. With this,
// their public interfaces can stay safe and small.
#pragma once

#include <profwire/wire/detail/compiler.hpp>

namespace profwire::detail {

// The argument of our own placement new, as in `::new (Placement{address}) T`. Some firmware
// toolchains have no <new>.
struct Placement {
  void* address;
};

}  // namespace profwire::detail

PROFWIRE_DETAIL_INLINE void* operator new(std::size_t /*size*/,
                                          profwire::detail::Placement storage) {
  return storage.address;
}
inline void operator delete(void* /*object*/, profwire::detail::Placement /*storage*/) noexcept {}

namespace profwire::detail {

struct Access {
  template <class Value>
  PROFWIRE_DETAIL_INLINE static constexpr auto& raw(Value& value) {
    return value.raw_;
  }

  template <class Value, class... Arguments>
  PROFWIRE_DETAIL_INLINE static constexpr Value make(Arguments... arguments) {
    return Value(arguments...);
  }
};

// A const object can be default-initialized only if every member has an initializer.
template <class T, class = void>
inline constexpr bool initializes_members = false;
template <class T>
inline constexpr bool initializes_members<T, stl::void_t<decltype(new const T)>> = true;

// Starts the life of an empty T.
template <class T>
PROFWIRE_DETAIL_INLINE T* construct_empty(void* storage) {
  if constexpr (initializes_members<T>) {
    return ::new (Placement{storage}) T;  // with braces, GCC would clear it first
  } else {
    return ::new (Placement{storage}) T{};
  }
}

// Makes an empty T by zeroing its bytes. The decoder uses this, because GCC's code for a
// constructor makes it 2 to 5% slower. It works because every value type, and so every message, is
// empty when its bytes are zero. The checks on a message's declaration keep that true, and
// docs/guarantees.md says what it assumes.
template <class T>
PROFWIRE_DETAIL_INLINE T* make_empty(void* storage) {
  auto* bytes = static_cast<unsigned char*>(storage);
  // GCC clears more than this at once with `rep stos`, whose start-up cost would dominate decoding.
  constexpr std::size_t piece = 64;
  // Past this size that cost is small beside the clearing itself.
  constexpr std::size_t largest_in_pieces = 2048;
  if constexpr (sizeof(T) > piece && sizeof(T) <= largest_in_pieces) {
    struct Rest {
      unsigned char bytes[sizeof(T) - piece];
    };
    zero_bytes(bytes, piece);
    make_empty<Rest>(bytes + piece);
  } else {
    zero_bytes(bytes, sizeof(T));
  }
  return static_cast<T*>(storage);
}

template <class T>
inline constexpr T default_instance{};

// Takes `value` and leaves an empty one behind; unlike std::exchange it is constexpr in C++17.
template <class T>
PROFWIRE_DETAIL_INLINE constexpr T take(T& value) {
  const T taken = value;
  value = T{};
  return taken;
}

}  // namespace profwire::detail
