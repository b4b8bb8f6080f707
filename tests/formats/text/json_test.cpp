// The ProtoJSON mapping and JSON's grammar, case by case. What is expected comes from their
// specifications, and is written in the text format.
#include <string>

#include <doctest/doctest.h>

#include "formats/text/any_message.hpp"

namespace profwire::test {
namespace {

void check_json_means(const std::string& members, const char* text,
                      const char* type = proto3_type) {
  INFO(members);
  CHECK(AnyMessage::from(Form::json, type, '{' + members + '}').text() ==
        AnyMessage::from(Form::text, type, text).text());
}

void check_values_refused(const std::string& name, std::initializer_list<const char*> values,
                          const char* type = proto3_type) {
  for (const char* value : values) {
    const std::string json = "{\"" + name + "\": " + value + '}';
    INFO(json);
    const ParseResult result = AnyMessage(type).parse(Form::json, json);
    CHECK(!result.ok());
    CHECK(result.field_path().substr(0, name.size()) == name);
  }
}

std::string compact_json(const char* text, JsonOptions options = {}) {
  options.compact = true;
  return AnyMessage::from(Form::text, proto3_type, text).json(options);
}

TEST_CASE("JSON takes a field by either spelling, in any order") {
  check_json_means(R"("last_short_tag": 1, "anInt32": 2, "a\u0042ool": true, "color": "RED")",
                   "last_short_tag: 1 an_int32: 2 a_bool: true color: RED");
  for (const char* name : {"AnInt32", "anint32", "an_Int32", "anInt3", "anInt322", "5", ""}) {
    CHECK(!AnyMessage(proto3_type).parse(Form::json, "{\"" + std::string(name) + "\": 1}").ok());
  }
}

TEST_CASE("JSON integers are exact as numbers and as strings") {
  check_json_means(R"("anInt64": 9007199254740993, "aSint64": "-9223372036854775808",
                      "aUint64": 18446744073709551615, "aFixed64": "1.8446744073709551615e19")",
                   "an_int64: 9007199254740993 a_sint64: -9223372036854775808 "
                   "a_uint64: 18446744073709551615 a_fixed64: 18446744073709551615");
  check_json_means(R"("farInt32s": [1e2, "1E+2", 1.000, 1500e-2, -0, 0e99999999999999999999,
                      -2.147483648e9, "\u0031"], "aUint32": -0.0)",
                   "far_int32s: [100, 100, 1, 15, 0, 0, -2147483648, 1]");
}

TEST_CASE("JSON integers out of range, with a fraction or misspelled are refused") {
  check_values_refused("an_int32",
                       {"2147483648",
                        "-2147483649",
                        "0.5",
                        "1e-1",
                        "\"\"",
                        "\" 1\"",
                        "\"1 \"",
                        "+1",
                        "01",
                        "-01",
                        "0x1",
                        "1.",
                        ".0",
                        "1e",
                        "-",
                        "true",
                        "[1]",
                        "{}",
                        "\"1x\""});
  check_values_refused("a_uint32", {"4294967296", "-1", "-18446744073709551615"});
  check_values_refused("an_int64", {"9223372036854775808", "\"-9223372036854775809\""});
  check_values_refused("a_uint64", {"18446744073709551616", "1e20", "1e99999999999", "\"-1\""});
}

TEST_CASE("JSON floats are numbers, quoted numbers or one of three names") {
  check_json_means(
      R"("lists": {"doubles": [1, "2.5", -0, 1e-400, "NaN", "Infinity", "-Infinity"],
                                "floats": [3.4028235e38, 0.1]})",
      "lists { doubles: [1, 2.5, -0, 0, nan, inf, -inf] floats: [3.40282347e38, 0.1] }");
  check_values_refused("a_double",
                       {"NaN",
                        "Infinity",
                        "-Infinity",
                        "\"nan\"",
                        "\"inf\"",
                        "1.8e308",
                        "\"\"",
                        "\"1,5\"",
                        "1f",
                        "00.5",
                        "1.5.2",
                        "false"});
  check_values_refused("a_float", {"3.5e38", "-3.5e38"});
}

TEST_CASE("JSON bools are bare, and enums are names or numbers") {
  check_json_means(R"("lists": {"bools": [true, false], "colors": ["CRIMSON", 2, "-1", 77]})",
                   "lists { bools: [true, false] colors: [RED, GREEN, INFRARED, 77] }");
  check_values_refused("a_bool", {"1", "\"true\"", "True", "truex"});
  check_values_refused("color", {"RED", "\"red\"", "\"\"", "1.5", "2147483648", "true"});
  check_values_refused("a_switch", {"2", "\"2\""}, proto2_type);
}

TEST_CASE("JSON strings take JSON's escapes and must be Unicode, in proto2 too") {
  check_json_means(R"("aString": "\"\\\/\b\f\n\r\t\u0000\u00e9\uD83D\ude00é'")",
                   R"(a_string: "\"\\/\b\f\n\r\t\0é😀é'")");
  check_values_refused("a_string",
                       {R"("\ud83d")",
                        R"("\ude00\ud83d")",
                        R"("\ud83d\u0041")",
                        R"("\u12")",
                        R"("\x41")",
                        R"("\'")",
                        "\"a\tb\"",
                        "\"a\nb\"",
                        "\"\xe9\"",
                        "\"\xc0\x80\"",
                        "'a'",
                        "1"},
                       proto2_type);
}

TEST_CASE("JSON bytes are base64 in either alphabet, with or without padding") {
  check_json_means(
      R"("lists": {"blobs": ["", "Zg==", "Zg", "Zm8=", "Zm8", "Zm9v", "+\/8=", "-_8"]})",
      R"(lists { blobs: ["", "f", "f", "fo", "fo", "foo", "\373\377", "\373\377"] })");
  check_values_refused(
      "some_bytes",
      {"\"Z\"", "\"Zg=\"", "\"Z===\"", "\"====\"", "\"Zg==Zg==\"", "\"Zm 9v\"", "1"});
}

TEST_CASE("null leaves a field unset, and is no element or map value") {
  check_json_means(R"("optionalInt32": null, "leaf": null, "children": null, "chosenText": "a",
                      "chosenNumber": null, "maps": {"byBool": null})",
                   "chosen_text: 'a' maps {}");
  check_values_refused("children", {"[null]", "{}"});
  check_values_refused("far_strings", {"[null]", "\"a\"", "[[\"a\"]]"});
  check_values_refused("maps", {R"({"byInt32": {"1": null}})", R"({"byBool": {"true": null}})"});
}

TEST_CASE("JSON map keys are strings, and a later entry replaces an earlier one") {
  check_json_means(R"("maps": {"byInt32": {"-1": 1}, "byInt64": {},
                               "byBool": {"true": {"id": 1}, "false": {}, "true": {"label": "b"}}})",
                   "maps { by_int32 { key: -1 value: 1 } "
                   "by_bool [{ key: true value { label: 'b' } }, { key: false }] }");
  check_values_refused("maps",
                       {R"({"byInt32": {1: 1}})",
                        R"({"byInt32": {"": 1}})",
                        R"({"byUint32": {"-1": ""}})",
                        R"({"byBool": {"1": {}}})",
                        R"({"byInt32": [{"key": 1}]})"});
}

TEST_CASE("what is not one JSON object is refused") {
  for (const char* json : {"",
                           " ",
                           "null",
                           "[]",
                           "{",
                           "{}{}",
                           "{},",
                           "{,}",
                           "{anInt32: 1}",
                           R"({"anInt32" 1})",
                           R"({"anInt32": 1,})",
                           R"({"anInt32": 1 "aBool": true})",
                           R"({"farInt32s": [1,]})",
                           R"({"farInt32s": [,1]})",
                           R"({"farInt32s": [1})",
                           R"({"anInt32": 1, "an_int32": 2})",
                           R"({"anInt32": 1, "anInt32": null})",
                           R"({"chosenNumber": 0, "chosenText": ""})",
                           "{} // a comment",
                           "{\f}"}) {
    INFO(std::string(json));
    CHECK(!AnyMessage(proto3_type).parse(Form::json, json).ok());
  }
}

TEST_CASE("JSON output follows the mapping") {
  CHECK(compact_json("") == "{}");
  CHECK(compact_json("an_int64: -1 an_int32: -1 a_fixed64: 1 a_bool: true some_bytes: '\\373\\377' "
                     "color: 77 optional_color: CRIMSON empty {}") ==
        R"({"anInt64":"-1","anInt32":-1,"aFixed64":"1","aBool":true,"someBytes":"+/8=",)"
        R"("color":77,"optionalColor":"RED","empty":{}})");
  CHECK(compact_json("lists { floats: [0.1, -0, nan, inf, -inf] }") ==
        R"({"lists":{"floats":[0.1,-0.0,"NaN","Infinity","-Infinity"]}})");
}

TEST_CASE("JSON keeps a map's order and camelCases names, unless options say otherwise") {
  const char* const text = "maps { by_int32 [{ key: 2 value: 1 }, { key: -1 }] }";
  CHECK(compact_json(text) == R"({"maps":{"byInt32":{"2":1,"-1":0}}})");
  JsonOptions options;
  options.sort_maps = true;
  options.proto_names = true;
  CHECK(compact_json(text, options) == R"({"maps":{"by_int32":{"-1":0,"2":1}}})");
}

}  // namespace
}  // namespace profwire::test
