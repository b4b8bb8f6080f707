// What else stands in a user's namespace must not change what the codec does.
#include <cstdint>

#include <doctest/doctest.h>
#include <profwire/profwire.hpp>

#include "support/bytes.hpp"

namespace exchange {

using profwire::operator==;

enum class Market : std::int32_t { open = 0, shut = 1 };

// Before the enum's describe(), with our operator== in sight.
constexpr bool is_shut(Market market) { return market == Market::shut; }

constexpr auto describe(profwire::Type<Market>) {
  return profwire::closed_enum("Market",
                               profwire::enumerator(Market::open, "OPEN"),
                               profwire::enumerator(Market::shut, "SHUT"));
}

// The names of two of our internals, with the opposite answers.
constexpr bool is_known_enum_value(Market market) { return market != Market::open; }
constexpr bool same_value(Market a, Market b) { return a != b; }

// And of two more, which would take any arguments.
template <class... Arguments>
void write_to(Arguments&&...) = delete;
template <class... Arguments>
void count_bytes(Arguments&&...) = delete;

struct Quote {
  profwire::Optional<Market> market;
  profwire::UnknownFields unknown_fields;
};

constexpr auto describe(profwire::Type<Quote>) {
  return profwire::proto2("Quote", profwire::field<1, &Quote::market>("market"));
}

TEST_CASE("a user's functions do not replace the codec's own") {
  const auto quote = profwire::test::document_from_hex<Quote>("0800 0807");
  CHECK((quote->market == Market::open && !is_shut(*quote->market)));
  CHECK(profwire::test::hex_of(quote->unknown_fields.bytes()) == "0807");
  CHECK(profwire::test::encoded_hex(*quote) == "08000807");
  CHECK((*quote == *profwire::test::document_from_hex<Quote>("0807 0800")));
}

}  // namespace exchange
