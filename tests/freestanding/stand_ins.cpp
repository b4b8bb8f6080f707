// What the stand-ins for the C++ library must answer. It is compiled with the library as well,
// which shows that the answers are the standard's.
#include <profwire/profwire.hpp>
#include <profwire/schemas/tf/types.hpp>

namespace {

using namespace profwire::detail::stl;
using profwire::Str;

struct Plain {
  int number;
};
struct Owner {
  explicit Owner(int number);
  ~Owner();
  bool operator()(long number);
};
union Either {
  int number;
};
enum class Small : std::uint8_t {};

static_assert(is_same_v<decay_t<const Plain&>, Plain>);
static_assert(is_same_v<decay_t<Plain&&>, Plain>);
static_assert(is_same_v<remove_pointer_t<const char* const>, const char>);
static_assert(is_same_v<remove_const_t<const char[2]>, char[2]>);
static_assert(is_same_v<common_type_t<short, short>, short>);
static_assert(is_same_v<common_type_t<int, unsigned>, unsigned>);
static_assert(is_same_v<common_type_t<long long, float>, float>);
static_assert(is_same_v<underlying_type_t<Small>, std::uint8_t>);
static_assert(is_same_v<conditional_t<false, int, long>, long>);
static_assert(is_same_v<make_index_sequence<3>, index_sequence<0, 1, 2>>);
static_assert(is_same_v<make_index_sequence<0>, index_sequence<>>);

static_assert(is_integral_v<const bool> && is_integral_v<std::int32_t> && is_integral_v<size_t>);
static_assert(!is_integral_v<Small> && !is_integral_v<int&> && !is_integral_v<float>);
static_assert(is_floating_point_v<const double> && is_arithmetic_v<char> && !is_arithmetic_v<Str>);
static_assert(is_void_v<const void> && is_null_pointer_v<decltype(nullptr)>);
static_assert(is_pointer_v<char* const> && !is_pointer_v<char[2]> && !is_pointer_v<const int>);
static_assert(is_const_v<const char[2]> && !is_const_v<const char*> && !is_const_v<const int&>);
static_assert(is_array_v<char[2]> && is_array_v<const char[]> && !is_array_v<char (&)[2]>);
static_assert(extent_v<const int[3][4]> == 3);
static_assert(is_lvalue_reference_v<int&> && !is_lvalue_reference_v<int&&>);
static_assert(is_class_v<Plain> && !is_class_v<Either> && is_enum_v<Small> && !is_enum_v<int>);
static_assert(is_aggregate_v<Plain> && !is_aggregate_v<Owner>);
static_assert(is_trivially_destructible_v<Str> && !is_trivially_destructible_v<Owner>);

static_assert(is_convertible_v<int, long> && !is_convertible_v<int, Owner>);
static_assert(is_convertible_v<const char (&)[2], string_view> &&
              is_convertible_v<char*, string_view>);
static_assert(is_convertible_v<Str, string_view> && !is_convertible_v<std::uint8_t*, string_view>);
static_assert(is_invocable_v<Owner&, int> && is_invocable_v<void (&)(Plain), const Plain&>);
static_assert(!is_invocable_v<const Owner&, int> && !is_invocable_v<Owner&> &&
              !is_invocable_v<int>);
static_assert(is_same_v<invoke_result_t<Owner&, int>, bool>);

static_assert(is_same_v<decltype(move(declval<Owner&>())), Owner&&>);
static_assert(is_same_v<decltype(forward<Plain&>(declval<Plain&>())), Plain&>);
static_assert(is_same_v<decltype(as_const(declval<Plain&>())), const Plain&>);

// Bytes compare as unsigned, and a NUL is one of them.
// NOLINTNEXTLINE(readability-container-size-empty): the comparison is what is tested
static_assert(Str("a") < "ab" && Str("ab") < "b" && Str("z") < "\xC3" && Str() == "");
static_assert(profwire::borrow("a\0b", 3) != "a" && Str("a").view() == Str("a"));
static_assert(Str("a").view() == "a" && "b" != Str("a").view());
static_assert(profwire::enum_name(profwire::tf::DataType::DT_FLOAT) == "DT_FLOAT");
static_assert(*profwire::enum_from_name<profwire::tf::DataType>("DT_FLOAT") ==
              profwire::tf::DataType::DT_FLOAT);

}  // namespace
