// Declarations whose structs are laid out in ways that a table has to take care over.
#include <cstdint>
#include <string>
#include <utility>

#include <doctest/doctest.h>
#include <profwire/document.hpp>

#include "support/bytes.hpp"
#include "support/streams.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test::layouts {

template <int Which>
struct Leaf {
  UnknownFields unknown_fields;  // first, where most have it last
  std::int32_t value = 0;
};
template <int Which>
constexpr auto describe(Type<Leaf<Which>> /*type*/) {
  return proto3("Leaf", field<Which + 1, &Leaf<Which>::value>("value"));
}

// More submessages than a field's word has room to tell apart.
struct ManyLinks {
  Box<Leaf<0>> a, b, c, d, e, f, g, h, i, j, k, l, m, n, o;
  Box<Leaf<1>> sixteenth;
  Box<Leaf<2>> seventeenth;
  Repeated<Leaf<3>> eighteenth;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<ManyLinks> /*type*/) {
  using M = ManyLinks;
  return proto3("ManyLinks",
                field<1, &M::a>("a"),
                field<2, &M::b>("b"),
                field<3, &M::c>("c"),
                field<4, &M::d>("d"),
                field<5, &M::e>("e"),
                field<6, &M::f>("f"),
                field<7, &M::g>("g"),
                field<8, &M::h>("h"),
                field<9, &M::i>("i"),
                field<10, &M::j>("j"),
                field<11, &M::k>("k"),
                field<12, &M::l>("l"),
                field<13, &M::m>("m"),
                field<14, &M::n>("n"),
                field<15, &M::o>("o"),
                field<16, &M::sixteenth>("sixteenth"),
                field<17, &M::seventeenth>("seventeenth"),
                field<18, &M::eighteenth>("eighteenth"));
}

// A base class may bring unknown_fields, and with it anything else. That is the short way to put a
// member at a large offset.
template <std::size_t Size>
struct Ballast {
  UnknownFields unknown_fields;
  char ballast[Size - sizeof(UnknownFields)] = {};
};
template <std::size_t Offset>
struct Far : Ballast<Offset> {
  std::int32_t before = 0;
  std::int32_t last_narrow_number = 0;
  Box<Leaf<0>> first_wide_number;
};
template <std::size_t Offset>
constexpr auto describe(Type<Far<Offset>> /*type*/) {
  using M = Far<Offset>;
  return proto3("Far",
                field<1, &M::before>("before"),
                field<127, &M::last_narrow_number>("last_narrow_number"),
                field<128, &M::first_wide_number>("first_wide_number"));
}

template <class Message>
Document<Message> checked_round_trip(const std::string& bytes) {
  Document<Message> copy;
  REQUIRE(copy.copy_from(*decoded<Message>(bytes)).ok());
  CHECK(equal(*copy, *decoded<Message>(bytes)));
  CHECK(to_hex(encoded(*copy)) == to_hex(bytes));
  std::string streamed;
  CHECK(encode_stream(*copy, append_to(streamed)).ok());
  CHECK(to_hex(streamed) == to_hex(bytes));
  return copy;
}

TEST_CASE("each of many submessages is read as its own type") {
  const std::string unknown = number_field(9, 9);
  const auto message = checked_round_trip<ManyLinks>(
      payload_field(15, number_field(1, 15) + unknown) + payload_field(16, number_field(2, 16)) +
      payload_field(17, number_field(3, 17)) + payload_field(18, number_field(4, 18)));
  CHECK(message->o->value == 15);
  CHECK(hex_of(message->o->unknown_fields.bytes()) == to_hex(unknown));
  CHECK(message->sixteenth->value == 16);
  CHECK(message->seventeenth->value == 17);
  CHECK(message->eighteenth[0].value == 18);
}

TEST_CASE_TEMPLATE("members at any offset, and under any number, are found", Message, Far<1016>,
                   Far<1024>, Far<65536>) {
  const std::string unknown = number_field(257, 4);
  const auto message = checked_round_trip<Message>(
      number_field(1, 1) + number_field(127, 2) + payload_field(128, number_field(1, 3)) + unknown);
  CHECK(message->before == 1);
  CHECK(message->last_narrow_number == 2);
  CHECK(message->first_wide_number->value == 3);
  CHECK(hex_of(message->unknown_fields.bytes()) == to_hex(unknown));
}

// Its destructor takes away its move constructor.
struct Unmovable {
  std::int32_t value = 0;
  UnknownFields unknown_fields;
  ~Unmovable() = default;
};

TEST_CASE("a map of messages that cannot be moved can still be erased from") {
  GrowingArena arena;
  Map<std::int32_t, Unmovable> map;
  map.ensure(arena, 1).value = 10;
  map.ensure(arena, 2).value = 20;
  CHECK(map.erase(1));
  CHECK(map.begin()->key == 2);
  CHECK(map.begin()->value.value == 20);
}

}  // namespace profwire::test::layouts
