// One declaration is held against its .proto file with one thing changed at a time, which is the
// same as making that mistake in the declaration.
#include <cstdint>
#include <string>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/formats/check_declaration.hpp>

#include "support/every_feature2.hpp"
#include "support/files.hpp"
#include "support/programs.hpp"
#include "support/text.hpp"

namespace profwire::test {
namespace {

constexpr char report_proto[] = R"(
  syntax = "proto3";
  package acme;
  enum Sky { option allow_alias = true; CLEAR = 0; CLOUDY = 1; GREY = 1; }
  message Position { double north = 1; double east = 2; }
  message Report {
    string station = 1;
    Sky sky = 2;
    int32 offset = 3;
    uint64 serial = 4;
    map<int32, Position> track = 5;
    oneof place { string city = 6; Position position = 7; }
    repeated Report relayed = 8;
    repeated int32 levels = 9;
    optional float rain = 10;
  })";

enum class Sky : std::int32_t { clear = 0, cloudy = 1 };

constexpr auto describe(Type<Sky>) {
  return open_enum("acme.Sky",
                   enumerator(Sky::clear, "CLEAR"),
                   enumerator(Sky::cloudy, "CLOUDY"),
                   enumerator(Sky::cloudy, "GREY"));
}

struct Position {
  double north = 0;
  double east = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Position>) {
  return proto3("acme.Position",
                field<1, &Position::north>("north"),
                field<2, &Position::east>("east"));
}

struct Report {
  static constexpr Case<6, Str> city{};
  static constexpr Case<7, Box<Position>> position{};

  Str station;
  Sky sky = Sky::clear;
  std::int32_t offset = 0;
  std::uint64_t serial = 0;
  Map<std::int32_t, Position> track;
  Oneof<city, position> place;
  Repeated<Report> relayed;
  Repeated<std::int32_t> levels;
  Optional<float> rain;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Report>) {
  using M = Report;
  return proto3("acme.Report",
                field<1, &M::station>("station"),
                field<2, &M::sky>("sky"),
                field<3, &M::offset>("offset"),
                field<4, &M::serial>("serial"),
                field<5, &M::track>("track"),
                field<6, &M::place>("city"),
                field<7, &M::place>("position"),
                field<8, &M::relayed>("relayed"),
                field<9, &M::levels>("levels"),
                field<10, &M::rain>("rain"));
}

// The next three are in edition2023.proto.
template <bool IsProto3>
struct Note {
  Optional<Str> text;
  Repeated<std::int32_t> marks;
  UnknownFields unknown_fields;
};

template <bool IsProto3>
constexpr auto describe(Type<Note<IsProto3>>) {
  constexpr auto text = field<1, &Note<IsProto3>::text>("text");
  constexpr auto marks = field<2, &Note<IsProto3>::marks>("marks");
  if constexpr (IsProto3) {
    return proto3("e23.Note", text, marks);
  } else {
    return proto2("e23.Note", text, marks);
  }
}

struct Needs {
  Optional<std::int32_t> id;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Needs>) {
  return proto2("e23.Needs", field<1, &Needs::id, as::required>("id"));
}

struct All {
  Optional<Str> unchecked;
  Box<All> delimited;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<All>) {
  return proto3("e23.All",
                field<6, &All::unchecked>("unchecked"),
                field<11, &All::delimited>("delimited"));
}

template <class Message>
std::string lines_for(const std::string& set) {
  std::string text;
  for (const std::string& line : check_declaration<Message>(set)) {
    text += (text.empty() ? "" : "\n") + line;
  }
  return text;
}

template <class Message>
std::string if_changed(const std::string& proto, const std::string& from, const std::string& to) {
  REQUIRE(occurrences(proto, from) != 0);
  return lines_for<Message>(protoc_set_of(replaced(proto, from, to)));
}

std::string report_if(const std::string& from, const std::string& to) {
  return if_changed<Report>(report_proto, from, to);
}

template <class Message = every2::Everything>
std::string proto2_if(const std::string& from, const std::string& to) {
  return if_changed<Message>(read_bytes(source_path("tests/support/every_feature2.proto")),
                             from,
                             to);
}

TEST_CASE("a right declaration has no differences, in whatever the set is held" * NEEDS_PROTOC) {
  const std::string set = protoc_set_of(report_proto);
  CHECK(lines_for<Report>(set) == "");
  CHECK(check_declaration<Report>(Bytes(set)).empty());
  CHECK(check_declaration<Report>(std::vector<unsigned char>(set.begin(), set.end())).empty());
}

TEST_CASE("a set that does not load, or lacks the message, is a difference" * NEEDS_PROTOC) {
  CHECK(occurrences(lines_for<Report>(""), "acme.Report: cannot read the descriptor set: ") == 1);
  CHECK(occurrences(lines_for<Report>(report_proto), "--descriptor_set_out") == 1);
  CHECK(report_if("acme", "acme.v1") ==
        "acme.Report: the descriptor set has no message of this full name");
}

TEST_CASE("numbers and names" * NEEDS_PROTOC) {
  // Two fields hold a Position, and it is reported once.
  CHECK(
      report_if("north = 1; double east = 2", "north = 2; double east = 1") ==
      R"x(acme.Position: field 1 is `double east` in the .proto; write `field<1, &Position::east>("east")`)x"
      "\n"
      R"x(acme.Position: field 2 is `double north` in the .proto; write `field<2, &Position::north>("north")`)x");
  CHECK(report_if("offset = 3", "offset = 13") ==
        "acme.Report: field 13 is `int32 offset` in the .proto, and is not declared; write "
        R"x(`field<13, &Report::offset>("offset")` and add `std::int32_t offset`)x"
        "\n"
        R"(acme.Report: field 3 ("offset") is not in the .proto; remove it)");
  CHECK(
      report_if("city", "town") ==
      R"x(acme.Report: field 6 is `string town` in the .proto; write `field<6, &Report::place>("town")`)x");
  CHECK(
      report_if("Position", "Point") ==
      R"x(acme.Point: it is declared as "acme.Position"; write `"acme.Point"` in its describe())x");
  CHECK(report_if("Sky", "Cover") ==
        R"x(acme.Cover: it is declared as "acme.Sky"; write `"acme.Cover"` in its describe())x");
}

TEST_CASE("options that the C++ type does not imply" * NEEDS_PROTOC) {
  CHECK(report_if("int32 offset", "sint32 offset") ==
        "acme.Report: field 3 is `sint32 offset` in the .proto; "
        R"x(write `field<3, &Report::offset, as::sint32>("offset")`)x");
  CHECK(report_if("uint64", "fixed64") ==
        "acme.Report: field 4 is `fixed64 serial` in the .proto; "
        R"x(write `field<4, &Report::serial, as::fixed64>("serial")`)x");
  CHECK(report_if("string station", "bytes station") ==
        "acme.Report: field 1 is `bytes station` in the .proto; "
        R"x(write `field<1, &Report::station, as::bytes>("station")`)x");
  CHECK(report_if("map<int32", "map<sint32") ==
        "acme.Report: field 5 is `map<sint32, acme.Position> track` in the .proto; "
        R"x(write `field<5, &Report::track, as::key_sint32>("track")`)x");
  CHECK(report_if("levels = 9", "levels = 9 [packed = false]") ==
        "acme.Report: field 9 is `repeated int32 levels` in the .proto; "
        R"x(write `field<9, &Report::levels, as::unpacked>("levels")`)x");
  CHECK(proto2_if("optional bool a_bool = 7 [", "required bool a_bool = 7 [") ==
        "acme.v2.Defaults: field 7 is `required bool a_bool` in the .proto; "
        R"x(write `field<7, &Defaults::a_bool, as::required>("a_bool")`)x");
}

TEST_CASE("the types of members" * NEEDS_PROTOC) {
  CHECK(
      report_if("int32 offset", "sint64 offset") ==
      "acme.Report: field 3 is `sint64 offset` in the .proto; "
      R"x(write `field<3, &Report::offset, as::sint64>("offset")` and declare `std::int64_t offset`)x");
  CHECK(report_if("int32 offset", "optional int32 offset") ==
        "acme.Report: field 3 is `optional int32 offset` in the .proto; "
        "declare `Optional<std::int32_t> offset`");
  CHECK(report_if("optional float", "float") ==
        "acme.Report: field 10 is `float rain` in the .proto; declare `float rain`");
  CHECK(report_if("repeated Report", "Report") ==
        "acme.Report: field 8 is `acme.Report relayed` in the .proto; declare `Box<acme::Report> "
        "relayed`");
  CHECK(report_if("map<int32, Position>", "map<string, Report>") ==
        "acme.Report: field 5 is `map<string, acme.Report> track` in the .proto; "
        "declare `Map<Str, acme::Report> track`, or mend the describe() that names its present "
        "type \"acme.Position\"");
  CHECK(report_if("repeated Report", "repeated Position") ==
        "acme.Report: field 8 is `repeated acme.Position relayed` in the .proto; "
        "declare `Repeated<acme::Position> relayed`, or mend the describe() that names its present "
        "type \"acme.Report\"");
}

TEST_CASE("a field that one side lacks" * NEEDS_PROTOC) {
  CHECK(report_if("double east = 2;", "") ==
        R"(acme.Position: field 2 ("east") is not in the .proto; remove it)");
  CHECK(
      report_if("east = 2;", "east = 2; repeated sfixed32 up = 3;") ==
      "acme.Position: field 3 is `repeated sfixed32 up` in the .proto, and is not declared; write "
      R"x(`field<3, &Position::up, as::sfixed32>("up")` and add `Repeated<std::int32_t> up`)x");
}

TEST_CASE("oneofs" * NEEDS_PROTOC) {
  CHECK(
      report_if("Position position = 7; }", "} Position position = 7;") ==
      "acme.Report: field 7 is `acme.Position position` in the .proto; "
      R"x(write `field<7, &Report::position>("position")` and declare `Box<acme::Position> position`)x");
  CHECK(
      report_if("optional float rain = 10;", "oneof wet { float rain = 10; }") ==
      "acme.Report: field 10 is `float rain` in the .proto; "
      R"x(write `field<10, &Report::wet>("rain")` and declare `Case<10, float> rain` in the Oneof `wet`)x");
  CHECK(report_if("city = 6;", "city = 6; } oneof spot {") ==
        "acme.Report: the oneof `place` has other fields in the .proto; declare `Oneof<city> "
        "place`, and write `&Report::place` in the field<> of each\n"
        "acme.Report: the oneof `spot` has other fields in the .proto; declare `Oneof<position> "
        "spot`, and write `&Report::spot` in the field<> of each");
}

TEST_CASE("enums" * NEEDS_PROTOC) {
  CHECK(
      report_if("GREY = 1;", "GREY = 1; FOG = 2;") ==
      R"x(acme.Sky: the .proto has `FOG = 2`; put that in the enum, and write `enumerator(Sky::FOG, "FOG")`)x");
  CHECK(
      report_if("CLEAR", "SUNNY") ==
      R"x(acme.Sky: the .proto has `SUNNY = 0`; put that in the enum, and write `enumerator(Sky::SUNNY, "SUNNY")`)x"
      "\n"
      R"(acme.Sky: the .proto has no value "CLEAR"; remove its enumerator)");
  CHECK(
      report_if("GREY = 1", "GREY = 0") ==
      R"x(acme.Sky: the .proto has `GREY = 0`; put that in the enum, and write `enumerator(Sky::GREY, "GREY")`)x");
  CHECK(report_if("option allow_alias = true; CLEAR = 0; CLOUDY = 1; GREY = 1;",
                  "CLEAR = 0; CLOUDY = 1;") ==
        R"(acme.Sky: the .proto has no value "GREY"; remove its enumerator)");
  CHECK(report_if("CLOUDY = 1; GREY = 1;", "GREY = 1; CLOUDY = 1;") ==
        "acme.Sky: `GREY = 1` comes before its aliases in the .proto; "
        R"x(write `enumerator(Sky::GREY, "GREY")` first)x");
}

TEST_CASE("the syntax, which decides UTF-8 checking and whether enums are closed" * NEEDS_PROTOC) {
  const std::string as_proto2 = protoc_set_of(
      "syntax = 'proto2'; package e23; message Note { optional string text = 1; repeated int32 "
      "marks = 2; }");
  CHECK(lines_for<Note<false>>(as_proto2) == "");
  CHECK(lines_for<Note<true>>(as_proto2) ==
        R"x(e23.Note: it has another syntax in the .proto; write `proto2("e23.Note", ...)`)x");
  const std::string closed =
      lines_for<Report>(protoc_set_of("syntax = 'proto2'; package acme; enum Sky { CLEAR = 0; } "
                                      "message Report { optional Sky sky = 2; }"));
  CHECK(occurrences(closed,
                    "acme.Sky: the enum is closed in the .proto; write `closed_enum(...)`") == 1);
}

TEST_CASE("defaults" * NEEDS_PROTOC) {
  const auto remedy_if = [](const std::string& from, const std::string& to) {
    const std::string line = proto2_if(from, to);
    return line.substr(line.find("; ") + 2);
  };
  CHECK(proto2_if("-7", "7") ==
        "acme.v2.Defaults: field 5 is `optional sint32 a_sint32` in the .proto; "
        "declare `Optional<std::int32_t, 7> a_sint32`");
  CHECK(proto2_if("\\377", "\\376") ==
        R"(acme.v2.Defaults: field 9 is `optional bytes some_bytes` in the )"
        ".proto; declare `Optional<Str, &default_some_bytes> some_bytes`, and set "
        "`default_some_bytes` to "
        R"("\001\376")");
  CHECK(remedy_if(" [default = true]", "") == "declare `Optional<bool> a_bool`");
  CHECK(remedy_if("0.125", "inf") ==
        "declare `Optional<float, &default_a_float> a_float`, and set `default_a_float` to inf");
  CHECK(remedy_if("\"none\"", "\"None\"") ==
        "declare `Optional<Str, &default_a_string> a_string`, and set `default_a_string` to "
        "\"None\"");
  CHECK(remedy_if(" [default = BROKEN]", "") == "declare `Optional<acme::v2::Switch> a_switch`");
  CHECK(remedy_if("default = 42", "default = 43") ==
        "declare `Case<40, std::int32_t, 43> chosen_number` in the Oneof `choice`");
  const std::string extremes =
      lines_for<Needs>(protoc_set_of("syntax = 'proto2'; package e23; message Needs { optional "
                                     "int64 a = 2 [default = -0x8000000000000000]; "
                                     "optional fixed64 b = 3 [default = 0xFFFFFFFFFFFFFFFF]; }"));
  CHECK(occurrences(extremes, "`Optional<std::int64_t, INT64_MIN> a`") == 1);
  CHECK(occurrences(extremes, "`Optional<std::uint64_t, 18446744073709551615U> b`") == 1);
  CHECK(proto2_if("-2.5", "-25e-1") == "");
  CHECK(proto2_if("Level level = 11", "Level level = 11 [default = LOW]") == "");
}

TEST_CASE("an edition is matched by the syntax that behaves as its fields do") {
  const std::string set = read_bytes(source_path("tests/dynamic/editions.desc"));
  CHECK(lines_for<Needs>(set) == "");
  CHECK(lines_for<Note<true>>(set) == "");
  CHECK(lines_for<Note<false>>(set) ==
        "e23.Note: field 1 is `optional string text` in the .proto; "
        R"x(to check it for UTF-8, write `proto3("e23.Note", ...)`)x"
        "\n"
        "e23.Note: field 2 is `repeated int32 marks` in the .proto; "
        R"x(write `field<2, &Note::marks, as::packed>("marks")`)x");
  const std::string mixed = lines_for<All>(set);
  CHECK(occurrences(mixed, R"x(not to check it for UTF-8, write `proto2("e23.All", ...)`)x") == 1);
  CHECK(occurrences(mixed, R"(field 11 ("delimited") is a group in the .proto)") == 1);
}

}  // namespace
}  // namespace profwire::test
