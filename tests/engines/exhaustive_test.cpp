// The two engines against each other on every input of up to three bytes, for a small message of
// each shape. They are called by their inner names, as one translation unit has only one otherwise.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>

#include <doctest/doctest.h>
#include <profwire/profwire.hpp>

#include "support/bytes.hpp"

namespace profwire::test {
namespace {

enum class Closed : std::int32_t { zero = 0, one = 1, two_bytes = 300 };
constexpr auto describe(Type<Closed> /*type*/) {
  return closed_enum("Closed",
                     enumerator(Closed::zero, "ZERO"),
                     enumerator(Closed::one, "ONE"),
                     enumerator(Closed::two_bytes, "TWO_BYTES"));
}

struct Implicit {
  std::int32_t number = 0;
  Str text;
  bool flag = false;
  float real = 0;
  std::int64_t far = 0;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<Implicit> /*type*/) {
  return proto3("Implicit",
                field<1, &Implicit::number, as::sint32>("number"),
                field<2, &Implicit::text>("text"),
                field<3, &Implicit::flag>("flag"),
                field<4, &Implicit::real>("real"),
                field<16, &Implicit::far>("far"));
}

struct Optionals {
  Optional<std::uint32_t> number;
  Optional<Str> text;
  Optional<Closed> closed;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<Optionals> /*type*/) {
  return proto2("Optionals",
                field<1, &Optionals::number, as::required>("number"),
                field<2, &Optionals::text>("text"),
                field<3, &Optionals::closed>("closed"));
}

struct Boxes {
  Box<Boxes> self;
  Box<Optionals> with_required;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<Boxes> /*type*/) {
  return proto2("Boxes",
                field<1, &Boxes::self>("self"),
                field<2, &Boxes::with_required>("with_required"));
}

struct Choice {
  static constexpr Case<1, std::int64_t> number{};
  static constexpr Case<2, Str> text{};
  static constexpr Case<3, Box<Choice>> self{};
  Oneof<number, text, self> kind;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<Choice> /*type*/) {
  return proto3("Choice",
                field<1, &Choice::kind>("number"),
                field<2, &Choice::kind>("text"),
                field<3, &Choice::kind>("self"));
}

struct Lists {
  Repeated<Closed> closed;
  Repeated<std::int32_t> numbers;
  Repeated<float> reals;
  Repeated<Str> texts;
  Repeated<Lists> selves;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<Lists> /*type*/) {
  return proto2("Lists",
                field<1, &Lists::closed, as::packed>("closed"),
                field<2, &Lists::numbers>("numbers"),
                field<3, &Lists::reals, as::packed>("reals"),
                field<4, &Lists::texts>("texts"),
                field<5, &Lists::selves>("selves"));
}

struct Maps {
  Map<std::int32_t, Closed> to_closed;
  Map<Str, Optionals> to_message;
  UnknownFields unknown_fields;
};
constexpr auto describe(Type<Maps> /*type*/) {
  return proto2("Maps",
                field<1, &Maps::to_closed>("to_closed"),
                field<2, &Maps::to_message>("to_message"));
}

// All that can be seen of one decode, and of encoding what it gave.
struct Outcome {
  Status status;
  std::size_t arena_used = 0;
  std::size_t size = 0;
  std::uint8_t bytes[32];

  bool operator==(const Outcome& other) const {
    return status.code() == other.status.code() && status.offset() == other.status.offset() &&
           status.field_number() == other.status.field_number() && arena_used == other.arena_used &&
           std::equal(bytes, bytes + size, other.bytes, other.bytes + other.size);
  }
};

template <class Message, class Root, class Encode>
Outcome outcome_of(Bytes input, Arena& arena, Root root, Encode encode) {
  Outcome outcome;
  Message message;
  arena.reset();
  outcome.status = detail::decode_root(root, input, &message, arena, {});
  if (outcome.status.code() == StatusCode::missing_required) {
    DecodeOptions lenient;
    lenient.allow_partial = true;
    static_cast<void>(detail::decode_root(root, input, &message, arena, lenient));
  } else if (!outcome.status.ok()) {
    return outcome;
  }
  outcome.arena_used = arena.used();
  EncodeOptions lenient;
  lenient.allow_partial = true;
  outcome.size = *encode(message, MutableBytes(outcome.bytes), lenient);
  return outcome;
}

// With a `number`, the bytes are the payload of that field.
template <class Message>
void check_every_input(std::uint8_t number = 0) {
  FixedArena<512> arena;
  std::size_t written = 0;
  for (std::uint8_t size = 0; size <= 3; ++size) {
    std::uint8_t bytes[2 + sizeof(std::uint32_t)] = {static_cast<std::uint8_t>(number * 8U + 2U),
                                                     size};
    const Bytes input = number != 0 ? Bytes(bytes, 2U + size) : Bytes(bytes + 2, size);
    for (std::uint32_t value = 0; value >> (8U * size) == 0; ++value) {
      detail::store_little(bytes + 2, value);
      const Outcome fast = outcome_of<Message>(input,
                                               arena,
                                               detail::fast::root_for<Message>(),
                                               detail::fast::encode<Message>);
      const Outcome table = outcome_of<Message>(input,
                                                arena,
                                                detail::table::root_for<Message>(),
                                                detail::table::encode<Message>);
      if (!(fast == table)) FAIL("they differ on ", hex_of(input));
      if (fast.size != 0) ++written;
    }
  }
  // Two engines that refused everything would agree too.
  CHECK(written >= 128);
}

TEST_CASE("fields with implicit presence") { check_every_input<Implicit>(); }
TEST_CASE("optional and required fields") { check_every_input<Optionals>(); }
TEST_CASE("a oneof") { check_every_input<Choice>(); }

TEST_CASE("submessages") {
  check_every_input<Boxes>();
  check_every_input<Boxes>(2);
}

TEST_CASE("lists") {
  check_every_input<Lists>();
  check_every_input<Lists>(1);
}

TEST_CASE("maps") {
  check_every_input<Maps>();
  check_every_input<Maps>(1);
  check_every_input<Maps>(2);
}

}  // namespace
}  // namespace profwire::test
