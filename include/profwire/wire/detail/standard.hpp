// All that the heap-free headers take from the C++ library, as detail::stl. That is std itself
// where the toolchain has one. Many for firmware have none, or only a few headers, and get the
// stand-ins below: they need <stddef.h> and <stdint.h>, which come with the compiler.
#pragma once

#if __cplusplus < 201703L && (!defined(_MSVC_LANG) || _MSVC_LANG < 201703L)
#error "profwire needs C++17: compile with -std=c++17 or later, or use <profwire/recorder.h>"
// A compiler goes on after #error, with hundreds more. It stops at a file that it cannot find.
#include <profwire needs C++17>
#endif

#if __has_include(<string_view>)
#define PROFWIRE_DETAIL_HAS_STL 1

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>
#include <utility>
#if __has_include(<cstring>)
#include <cstring>
#endif

namespace profwire::detail {
namespace stl = ::std;
}

#else
#define PROFWIRE_DETAIL_HAS_STL 0

#include <stddef.h>
#include <stdint.h>

// Only what may be declared twice goes into std, as a partial library may have it too.
namespace std {
using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::size_t, ::uintptr_t;
using ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;
enum class byte : unsigned char;  // NOLINT(readability-identifier-naming)
}  // namespace std

// NOLINTBEGIN(readability-identifier-naming): the names are the standard's
// clang-format off
namespace profwire::detail::stl {

template <class...> using void_t = void;
template <class T> T&& declval();

template <bool, class T> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool If, class T = void> using enable_if_t = typename enable_if<If, T>::type;

template <bool, class Then, class Else> struct conditional { using type = Then; };
template <class Then, class Else> struct conditional<false, Then, Else> { using type = Else; };
template <bool If, class Then, class Else>
using conditional_t = typename conditional<If, Then, Else>::type;

template <class T> struct remove_const { using type = T; };
template <class T> struct remove_const<const T> { using type = T; };
template <class T> using remove_const_t = typename remove_const<T>::type;

template <class T> struct remove_reference { using type = T; };
template <class T> struct remove_reference<T&> { using type = T; };
template <class T> struct remove_reference<T&&> { using type = T; };
template <class T> using remove_reference_t = typename remove_reference<T>::type;

template <class T> struct remove_pointer { using type = T; };
template <class T> struct remove_pointer<T*> { using type = T; };
template <class T> using remove_pointer_t = typename remove_pointer<remove_const_t<T>>::type;

// Not for arrays and functions.
template <class T> using decay_t = remove_const_t<remove_reference_t<T>>;
template <class A, class B> using common_type_t = decay_t<decltype(true ? A{} : B{})>;
template <class Enum> struct underlying_type { using type = __underlying_type(Enum); };
template <class Enum> using underlying_type_t = typename underlying_type<Enum>::type;

template <class A, class B> struct is_same { static constexpr bool value = false; };
template <class T> struct is_same<T, T> { static constexpr bool value = true; };
template <class A, class B> inline constexpr bool is_same_v = is_same<A, B>::value;
template <class T, class... List>
inline constexpr bool is_one_of = (is_same_v<const volatile T, const volatile List> || ...);

template <class T> inline constexpr bool is_void_v = is_one_of<T, void>;
template <class T> inline constexpr bool is_null_pointer_v = is_one_of<T, decltype(nullptr)>;
template <class T>
inline constexpr bool is_floating_point_v = is_one_of<T, float, double, long double>;
template <class T>
inline constexpr bool is_integral_v =
    is_one_of<T, bool, char, signed char, unsigned char, decltype(u8'a'), char16_t, char32_t,
              wchar_t, short, unsigned short, int, unsigned, long, unsigned long, long long,
              unsigned long long>;
template <class T>
inline constexpr bool is_arithmetic_v = is_integral_v<T> || is_floating_point_v<T>;

template <class T> inline constexpr bool is_const_v = !is_same_v<T, remove_const_t<T>>;
template <class T>
inline constexpr bool is_pointer_v = !is_same_v<remove_const_t<T>, remove_pointer_t<T>>;
template <class T> inline constexpr bool is_lvalue_reference_v = false;
template <class T> inline constexpr bool is_lvalue_reference_v<T&> = true;
template <class T> inline constexpr size_t extent_v = 0;
template <class T, size_t Size> inline constexpr size_t extent_v<T[Size]> = Size;
template <class T> inline constexpr bool is_array_v = extent_v<T> != 0;
template <class T> inline constexpr bool is_array_v<T[]> = true;

template <class T> inline constexpr bool is_class_v = __is_class(T);
template <class T> inline constexpr bool is_enum_v = __is_enum(T);
template <class T> inline constexpr bool is_aggregate_v = __is_aggregate(T);
#ifdef __clang__
template <class T>
inline constexpr bool is_trivially_destructible_v = __is_trivially_destructible(T);
#else
template <class T> inline constexpr bool is_trivially_destructible_v = __has_trivial_destructor(T);
#endif

template <class To> void takes(To);
template <class From, class To, class = void> inline constexpr bool is_convertible_v = false;
template <class From, class To>
inline constexpr bool is_convertible_v<From, To, decltype(stl::takes<To>(declval<From>()))> = true;

// For what is called with parentheses, so not for pointers to members.
template <class Function, class... Arguments>
using invoke_result_t = decltype(declval<Function>()(declval<Arguments>()...));
template <class, class... Call> inline constexpr bool has_result = false;
template <class Function, class... Arguments>
inline constexpr bool
    has_result<void_t<invoke_result_t<Function, Arguments...>>, Function, Arguments...> = true;
template <class... Call> inline constexpr bool is_invocable_v = has_result<void, Call...>;

template <class T, T... Values> struct integer_sequence {};
template <size_t... Indices> using index_sequence = integer_sequence<size_t, Indices...>;
#if defined(__GNUC__) && !defined(__clang__)
template <size_t Count> using make_index_sequence = index_sequence<__integer_pack(Count)...>;
#else
template <size_t Count>
using make_index_sequence = __make_integer_seq<integer_sequence, size_t, Count>;
#endif

template <class T> constexpr const T& as_const(T& value) { return value; }
template <class T> constexpr T&& forward(T& value) { return static_cast<T&&>(value); }
template <class T> constexpr T&& move(T& value) { return static_cast<T&&>(value); }
// clang-format on

// The tag goes into the symbol of a function that returns one, so that a program may hold files
// that were compiled with the library and files that were compiled without.
class [[gnu::abi_tag("no_stl")]] string_view {
 public:
  constexpr string_view() = default;
  constexpr string_view(const char* data, size_t size) : data_(data), size_(size) {}
  constexpr string_view(const char* text) : data_(text) {
    while (text[size_] != '\0') ++size_;
  }

  constexpr const char* data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr const char* begin() const { return data_; }
  constexpr const char* end() const { return data_ + size_; }
  constexpr char operator[](size_t index) const { return data_[index]; }

  constexpr int compare(string_view other) const {
    for (size_t i = 0; i != size_ && i != other.size_; ++i) {
      if (data_[i] == other[i]) continue;
      return static_cast<unsigned char>(data_[i]) < static_cast<unsigned char>(other[i]) ? -1 : 1;
    }
    return size_ == other.size_ ? 0 : size_ < other.size_ ? -1 : 1;
  }

 private:
  const char* data_ = nullptr;
  size_t size_ = 0;
};

// Templates, as the library's are, so that they give way to Str's own.
template <class = void>
constexpr bool operator==(string_view a, string_view b) {
  return a.compare(b) == 0;
}
template <class = void>
constexpr bool operator!=(string_view a, string_view b) {
  return a.compare(b) != 0;
}

}  // namespace profwire::detail::stl
   // NOLINTEND(readability-identifier-naming)

#endif
