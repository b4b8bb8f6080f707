// Declared structs that JSON treats specially. The forms come from the ProtoJSON specification.
#include <cstdint>
#include <string>

#include <doctest/doctest.h>
#include <profwire/formats/json.hpp>
#include <profwire/formats/text.hpp>

#include "support/streams.hpp"

namespace profwire::test::json_types {
namespace {

template <bool IsDuration>
struct Time {
  std::int64_t seconds = 0;
  std::int32_t nanos = 0;
  UnknownFields unknown_fields;
};

template <bool IsDuration>
constexpr auto describe(Type<Time<IsDuration>>) {
  return proto3(IsDuration ? "google.protobuf.Duration" : "google.protobuf.Timestamp",
                field<1, &Time<IsDuration>::seconds>("seconds"),
                field<2, &Time<IsDuration>::nanos>("nanos"));
}

struct Int32Value {
  std::int32_t value = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Int32Value>) {
  return proto3("google.protobuf.Int32Value", field<1, &Int32Value::value>("value"));
}

// These have the names of well-known types, but other fields.
struct OtherTime {
  std::int64_t minutes = 0;
  std::int32_t millis = 0;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OtherTime>) {
  return proto3("google.protobuf.Duration",
                field<1, &OtherTime::minutes>("minutes"),
                field<2, &OtherTime::millis>("millis"));
}

struct OtherWrapper {
  Optional<std::int32_t> value;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<OtherWrapper>) {
  return proto2("google.protobuf.Int32Value", field<1, &OtherWrapper::value>("value"));
}

struct Upload {
  Box<Time<false>> at;
  Repeated<Time<true>> spans;
  Box<Int32Value> count;
  Optional<std::int32_t> foo_bar;
  Optional<std::int32_t> twin;
  UnknownFields unknown_fields;
};

constexpr auto describe(Type<Upload>) {
  return proto2("acme.Upload",
                field<1, &Upload::at>("at"),
                field<2, &Upload::spans>("spans"),
                field<3, &Upload::count>("count"),
                field<4, &Upload::foo_bar>("foo_bar"),
                field<5, &Upload::twin>("fooBar"));
}

template <class Message = Upload>
std::string rewritten(const std::string& json) {
  Document<Message> document;
  const ParseResult result = parse_json(json, document);
  JsonOptions options;
  options.compact = true;
  return result.ok() ? to_json(*document, options) : result.explanation();
}

StatusCode code_of_writing(const char* text) {
  Document<Upload> document;
  REQUIRE(parse_text(text, document).ok());
  return write_json(*document, discard_all).status().code();
}

TEST_CASE("declared times and wrappers have their special forms, and are also read as objects") {
  const std::string special = R"({"at":"2001-09-09T01:46:40.500Z","spans":["-3s"],"count":7})";
  CHECK(rewritten(special) == special);
  CHECK(rewritten(R"({"at": {"seconds": "1000000000", "nanos": 500000000},
                      "spans": [{"seconds": "-3"}], "count": {"value": 7}})") == special);
  CHECK(rewritten<Time<false>>(R"({"seconds": 86399})") == R"("1970-01-01T23:59:59Z")");
  CHECK(rewritten<Time<true>>(R"("-0.25s")") == R"("-0.250s")");
  CHECK(rewritten<Int32Value>("7") == "7");
  CHECK(code_of_writing("at { nanos: -1 }") == StatusCode::malformed);
}

TEST_CASE("a struct that has only the name of a well-known type is an object") {
  CHECK(rewritten<OtherTime>(R"({"millis": 5})") == R"({"millis":5})");
  CHECK(rewritten<OtherWrapper>("{}") == "{}");
}

TEST_CASE("a Duration may have leading zeros") {
  CHECK(rewritten<Time<true>>(R"("007s")") == R"("7s")");
  CHECK(rewritten<Time<true>>(R"("-00.5s")") == R"("-0.500s")");
}

TEST_CASE("to_json names the value that JSON has no form for") {
  CHECK(doctest::String(rewritten(R"({"at": {"nanos": -1}})").c_str()) ==
        doctest::Contains("in at: the google.protobuf.Timestamp is out of range"));
}

TEST_CASE("a time that is misspelled is refused") {
  for (const std::string time : {"2026-1-31T12:00:00.0Z",
                                 "2026-01-31 12:00:00Z",
                                 "2026-01-31T24:00:00Z",
                                 "2026-01-31T12:00:60Z",
                                 "2026-00-31T12:00:00Z",
                                 "-026-01-31T12:00:00Z",
                                 "2026-01-31T12:00:001Z",
                                 "2026-01-31T12:00:00.Z",
                                 "2026-01-31T12:00:00+24:00",
                                 "2026-01-31T12:00:00+-1:00",
                                 "2026-01-31T12:00:00+0100",
                                 "9999-12-31T23:59:59-00:01",
                                 ""}) {
    CHECK(doctest::String(rewritten<Time<false>>('"' + time + '"').c_str()) ==
          doctest::Contains("expected a Timestamp"));
  }
  for (const std::string span :
       {"", "-s", ".5s", "1.5", "1e3s", "1 s", "1ss", "--1s", "-9223372036854775808s"}) {
    CHECK(doctest::String(rewritten<Time<true>>('"' + span + '"').c_str()) ==
          doctest::Contains("expected a Duration"));
  }
}

TEST_CASE("declared fields with one name in JSON are refused, in and out") {
  CHECK(code_of_writing("foo_bar: 1") == StatusCode::malformed);
  CHECK(code_of_writing("fooBar: 1") == StatusCode::malformed);
  CHECK(code_of_writing("count {}") == StatusCode::ok);
  CHECK(doctest::String(rewritten(R"({"fooBar": 1})").c_str()) ==
        doctest::Contains("has the same name in JSON"));
}

}  // namespace
}  // namespace profwire::test::json_types
