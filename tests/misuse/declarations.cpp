// Wrong declarations, each of which must meet a static_assert in words. See check.sh.
#include <cstdint>

#include <profwire/fields/detail/schema.hpp>

using namespace profwire;

struct Other {
  Optional<bool> y;
};

enum class Level : std::int32_t { low = 1 };
constexpr auto describe(Type<Level>) { return closed_enum("Level", enumerator(Level::low, "LOW")); }

enum Loose { loose };
constexpr auto describe(Type<Loose>) { return closed_enum("Loose", enumerator(loose, "LOOSE")); }

constexpr Case<1, bool> first{};
constexpr Case<2, Str> second{};

// NOLINTBEGIN(bugprone-macro-parentheses): MEMBERS is a list of declarations.
#define MESSAGE(MEMBERS, ...)                              \
  struct M {                                               \
    MEMBERS;                                               \
    UnknownFields unknown_fields;                          \
  };                                                       \
  constexpr auto describe(Type<M>) { return __VA_ARGS__; } \
  detail::FieldsOf<M> checked
// NOLINTEND(bugprone-macro-parentheses)

// Lets a type with a comma through as one argument.
#define ONE(...) __VA_ARGS__

namespace right {
MESSAGE(ONE(Oneof<first, second> x), proto3("M", field<1, &M::x>("a"), field<2, &M::x>("b")));
}

#ifdef NUMBER_ZERO  // error: A field number is from 1
MESSAGE(Optional<std::int32_t> x, proto2("M", field<0, &M::x>("x")));
#endif
#ifdef RESERVED_NUMBER  // error: not from 19,000
MESSAGE(Optional<std::int32_t> x, proto2("M", field<19000, &M::x>("x")));
#endif
#ifdef SAME_NUMBER  // error: same number
MESSAGE(ONE(Optional<bool> x; Optional<bool> y),
        proto2("M", field<1, &M::x>("x"), field<1, &M::y>("y")));
#endif
#ifdef SAME_NAME  // error: Two fields have the same name
MESSAGE(ONE(Optional<bool> x; Optional<bool> y; Optional<bool> z),
        proto2("M", field<1, &M::x>("x"), field<2, &M::y>("y"), field<3, &M::z>("x")));
#endif
#ifdef SAME_NAME_IN_ENUM  // error: Two values of this enum have the same name
enum class Side : std::int32_t { left, right };
constexpr auto describe(Type<Side>) {
  return open_enum("Side", enumerator(Side::left, "LEFT"), enumerator(Side::right, "LEFT"));
}
MESSAGE(Repeated<Side> x, proto3("M", field<1, &M::x>("x")));
#endif
#ifdef MEMBER_TWICE  // error: List each member once
MESSAGE(Optional<bool> x, proto2("M", field<1, &M::x>("x"), field<2, &M::x>("y")));
#endif
#ifdef MEMBER_LEFT_OUT  // error: missing from its field list
MESSAGE(ONE(Optional<bool> x; Repeated<Str> y), proto2("M", field<1, &M::x>("x")));
#endif
#ifdef FOREIGN_MEMBER  // error: member of the message that is described
MESSAGE(Optional<bool> x, proto2("M", field<1, &Other::y>("x")));
#endif
#ifdef NARROW_INTEGER  // error: A field holds bool
MESSAGE(std::int16_t x = 0, proto3("M", field<1, &M::x>("x")));
#endif
#ifdef UNDESCRIBED_TYPE  // error: has no describe
MESSAGE(Repeated<Other> x, proto3("M", field<1, &M::x>("x")));
#endif
#ifdef WRONG_SCALAR_TYPE  // error: does not fit the member
MESSAGE(std::uint32_t x = 0, proto3("M", field<1, &M::x, as::sint32>("x")));
#endif
#ifdef PLAIN_IN_PROTO2  // error: held in an Optional
MESSAGE(bool x = false, proto2("M", field<1, &M::x>("x")));
#endif
#ifdef SCALAR_IN_A_BOX  // error: only a message, is held in a Box
MESSAGE(Box<float> x, proto2("M", field<1, &M::x>("x")));
#endif
#ifdef REQUIRED_IN_PROTO3  // error: can be required
MESSAGE(Optional<bool> x, proto3("M", field<1, &M::x, as::required>("x")));
#endif
#ifdef PACKED_STRINGS  // error: is packed or unpacked
MESSAGE(Repeated<Str> x, proto2("M", field<1, &M::x, as::packed>("x")));
#endif
#ifdef DEFAULT_IN_PROTO3  // error: cannot have a default
MESSAGE(ONE(Optional<std::int32_t, 3> x), proto3("M", field<1, &M::x>("x")));
#endif
#ifdef DEFAULT_AS_INITIALIZER  // error: A default belongs in the type
MESSAGE(Optional<std::int32_t> x = 3, proto2("M", field<1, &M::x>("x")));
#endif
#ifdef NO_INITIALIZER  // error: Give each plain member an initializer
MESSAGE(std::int32_t x, proto3("M", field<1, &M::x>("x")));
#endif
#ifdef FLOAT_KEY  // error: A map.s key is
MESSAGE(ONE(Map<float, bool> x), proto3("M", field<1, &M::x>("x")));
#endif
#ifdef CLOSED_ENUM_IN_PROTO3  // error: cannot use a closed enum
MESSAGE(Repeated<Level> x, proto3("M", field<1, &M::x>("x")));
#endif
#ifdef ENUM_WITHOUT_DEFAULT  // error: so give the default
MESSAGE(Optional<Level> x, proto2("M", field<1, &M::x>("x")));
#endif
#ifdef ENUM_OF_ANY_SIZE  // error: Declare an enum with
MESSAGE(Repeated<Loose> x, proto2("M", field<1, &M::x>("x")));
#endif
#ifdef NUMBER_OF_NO_CASE  // error: exactly one Case
MESSAGE(ONE(Oneof<first, second> x), proto3("M", field<1, &M::x>("a"), field<3, &M::x>("b")));
#endif
#ifdef CASE_LEFT_OUT  // error: once for each of its cases
MESSAGE(ONE(Oneof<first, second> x), proto3("M", field<1, &M::x>("a")));
#endif
#ifdef NO_UNKNOWN_FIELDS  // error: needs the member .UnknownFields
constexpr auto describe(Type<Other>) { return proto2("Other", field<1, &Other::y>("y")); }
detail::FieldsOf<Other> checked;
#endif
