#include <cstdint>
#include <iomanip>
#include <sstream>
#include <string>

#include <doctest/doctest.h>
#include <profwire/document.hpp>
#include <profwire/schemas/prof_dag.hpp>
#include <profwire/schemas/tf/attr_value.hpp>
#include <profwire/schemas/tfprof_output.hpp>

#include "support/bytes.hpp"
#include "support/text.hpp"

namespace garden {

using profwire::operator<<;

enum class Soil : std::int32_t { sand = 0, clay = 1 };

constexpr auto describe(profwire::Type<Soil>) {
  return profwire::open_enum("Soil",
                             profwire::enumerator(Soil::sand, "SAND"),
                             profwire::enumerator(Soil::clay, "CLAY"));
}

struct Bed {
  Soil soil = Soil::sand;
  std::int32_t slope = 0;
  profwire::UnknownFields unknown_fields;
};

constexpr auto describe(profwire::Type<Bed>) {
  return profwire::proto3("Bed",
                          profwire::field<1, &Bed::soil>("soil"),
                          profwire::field<2, &Bed::slope, profwire::as::sint32>("slope"));
}

}  // namespace garden

namespace own_printing {

std::ostream& operator<<(std::ostream& stream, const garden::Bed& /*bed*/) { return stream << 'a'; }

template <class T, auto Default>
std::ostream& operator<<(std::ostream& stream, const profwire::Optional<T, Default>& /*field*/) {
  return stream << 'b';
}

template <class Message, class = decltype(Message::stats)>
std::ostream& operator<<(std::ostream& stream, const Message& /*message*/) {
  return stream << 'c';
}

template <class Char, class Traits>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                             garden::Soil /*soil*/) {
  return stream << 'd';
}

TEST_CASE("a program's own operator<< is preferred to ours") {
  std::ostringstream stream;
  stream << garden::Bed();
  stream << profwire::Optional<int>();
  stream << profwire::prof_dag::ProfDAGProtos();
  stream << garden::Soil::clay;
  CHECK(stream.str() == "abcd");
}

}  // namespace own_printing

namespace profwire::test {
namespace {

template <class T>
std::string printed(const T& value) {
  std::ostringstream stream;
  stream << value;
  return stream.str();
}

// Between the outer braces is what `protoc --decode` prints for these bytes, on one line.
TEST_CASE("a message prints on one line, and so does its document") {
  const auto function = document_from_hex<tf::NameAttrList>(
      "0a0166 1207 0a0154 12023001 1213 0a016c 120e 0a0c 1203225cff 1a0107 2a020100");
  const std::string expected =
      R"({ name: "f" attr { key: "T" value { type: DT_FLOAT } } )"
      R"(attr { key: "l" value { list { s: "\"\\\377" i: 7 b: true b: false } } } })";
  CHECK(printed(*function) == expected);
  CHECK(printed(function) == expected);
  CHECK(doctest::toString(*function) == expected.c_str());
  CHECK(printed(*document_from_hex<garden::Bed>("0801 1003")) == "{ soil: CLAY slope: -2 }");
  CHECK(printed(*document_from_hex<garden::Bed>("0807")) == "{ soil: 7 }");
}

TEST_CASE("messages that differ in a float's last bit or in unknown fields print differently") {
  CHECK(printed(*document_from_hex<tf::AttrValue>("25 0000803f")) == "{ f: 1 }");
  CHECK(printed(*document_from_hex<tf::AttrValue>("25 0100803f")) == "{ f: 1.00000012 }");
  CHECK(printed(*document_from_hex<garden::Bed>("7801")) == R"({ unknown_fields: "x\001" })");
}

TEST_CASE("printing a message that holds itself ends") {
  tfprof::GraphNodeProto nodes[2];
  nodes[0].children = borrow(nodes);
  nodes[1].children = borrow(nodes);
  CHECK(printed(nodes[0]) == repeat("{ children ", 100) + "{ ...");
}

TEST_CASE("an Optional prints as its value does, but for an enum's name") {
  CHECK(printed(Optional<std::int32_t, 3>()) == "(unset)");
  CHECK(printed(Optional<std::int32_t>(-3)) == "-3");
  CHECK(printed(Optional<std::uint64_t>(UINT64_MAX)) == "18446744073709551615");
  CHECK(printed(Optional<std::uint8_t>(65)) == "65");
  CHECK(printed(Optional<Str>("conv")) == "conv");
  CHECK(printed(Optional<tf::DataType>(tf::DT_HALF)) == "DT_HALF");
  std::ostringstream stream;
  stream << std::fixed << std::setprecision(2) << std::setw(6) << Optional<float>(1.5F)
         << std::boolalpha << Optional<bool>(true) << std::hex << Optional<int>(255);
  CHECK(stream.str() == "  1.50trueff");
}

TEST_CASE("a scoped enum prints its name, and a plain one its number as in any C++") {
  CHECK(printed(garden::Soil::clay) == "CLAY");
  CHECK(printed(static_cast<garden::Soil>(-7)) == "-7");
  CHECK(printed(tf::DT_HALF) == "19");
}

}  // namespace
}  // namespace profwire::test
