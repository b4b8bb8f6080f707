// What a failed parse says, and what the option ignore_unknown lets through.
#include <string>

#include <doctest/doctest.h>

#include "formats/common/phrases.hpp"
#include "formats/text/any_message.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace profwire::test {
namespace {

std::string text_error(const std::string& text, const char* type = proto3_type) {
  return AnyMessage(type).parse(Form::text, text).explanation();
}

std::string json_error(const std::string& json, const char* type = proto3_type) {
  return AnyMessage(type).parse(Form::json, json).explanation();
}

ParseOptions ignoring_unknown() {
  ParseOptions options;
  options.ignore_unknown = true;
  return options;
}

TEST_CASE("an error has its line, its column in characters, its offset, field and path") {
  const std::string text = "children {}\nchildren {\n  leaf { label: 'é' id: x }\n}\n";
  const ParseResult result = AnyMessage(proto3_type).parse(Form::text, text);
  CHECK(result.status().code() == StatusCode::malformed);
  CHECK(result.status().offset() == text.find('x'));
  CHECK(result.status().field_number() == 1);
  CHECK(result.explanation() ==
        R"(line 3, column 25, in children[1].leaf.id: expected an integer, found "x")");
}

TEST_CASE("a path names list elements and map keys, by the declared names") {
  const auto path = [](Form form, const char* input) {
    return AnyMessage(proto3_type).parse(form, input).field_path();
  };
  CHECK(path(Form::text, "far_int32s: 1 far_int32s: [2, x]") == "far_int32s[2]");
  CHECK(path(Form::json, R"({"farInt32s": [1, 2, x]})") == "far_int32s[2]");
  CHECK(path(Form::json, R"({"children": [{}, 1]})") == "children[1]");
  CHECK(path(Form::json, R"({"children": [{} {}]})") == "children");
  CHECK(path(Form::json, R"({"maps": {"byInt32": {"-5": x}}})") == "maps.by_int32[-5]");
  CHECK(path(Form::json, R"({"maps": {"byInt32": {"1": 1, "x": 2}}})") == "maps.by_int32");
  CHECK(path(Form::text, "maps { by_bool { key: t value { id: x } } }") == "maps.by_bool[true].id");
  CHECK(path(Form::text, "maps { by_string { key: 'a' value { x: 1 } } }") ==
        R"(maps.by_string["a"])");
  CHECK(path(Form::text, "leaf {} x: 1").empty());
}

TEST_CASE("a long path keeps its ends") {
  CHECK(AnyMessage(proto2_type)
            .parse(Form::text, "part { whole {" + repeat("next {", 100) + "leaf { id: x }")
            .field_path() == "part.whole.next.(97 more).next.next.leaf.id");
}

TEST_CASE("input in an error is short and harmless to a terminal") {
  CHECK(detail::quoted_excerpt("é\"\x1b[2J\xff\xc2\x9b") == R"("é\"\x1B[2J\xFF\xC2\x9B")");
  // A line separator and a right-to-left mark.
  CHECK(detail::quoted_excerpt("\u2028\u200f") == R"("\xE2\x80\xA8\xE2\x80\x8F")");
  CHECK(detail::quoted_excerpt(repeat("é", 1000)) == '"' + repeat("é", 24) + "\"...");
}

TEST_CASE("errors in text name their cause") {
  CHECK(text_error("anInt32: 1") ==
        R"(line 1, column 1: acme.v3.Everything has no field "anInt32")");
  CHECK(text_error("color: red") ==
        R"(line 1, column 8, in color: acme.v3.Color has no value "red")");
  CHECK(text_error("a_uint32: -1") ==
        R"(line 1, column 11, in a_uint32: "-1" is out of range for uint32)");
  CHECK(text_error("leaf {} leaf {}") == R"(line 1, column 9, in leaf: "leaf" is given twice)");
  CHECK(text_error("flag_bool: t flag_float: 1") ==
        R"(line 1, column 14, in flag_float: "flag_float" and "flag_bool" belong to one oneof, )"
        "so only one may be given");
  CHECK(text_error("a_string: 'a\nb'") ==
        "line 1, column 11, in a_string: string is not closed on its line");
  CHECK(
      text_error(R"(a_string: "C:\models")") ==
      R"(line 1, column 14, in a_string: \m is not a valid escape; a backslash itself is written \\)");
  CHECK(text_error("a_string: “a”") ==
        R"(line 1, column 11, in a_string: expected a string in quotes, found "“" (U+201C))");
  CHECK(text_error(R"(a_string: "\377")") ==
        "line 1, column 11, in a_string: string is not valid UTF-8");
  CHECK(text_error("leaf {\n") ==
        R"(line 2, column 1, in leaf: input is cut off: expected a field name or "}")");
  CHECK(text_error("99: 1") ==
        R"(line 1, column 1: field "99" is given by number, as an unknown field of )"
        "acme.v3.Everything is printed; only the binary form can carry one");
}

TEST_CASE("errors in JSON name their cause") {
  CHECK(json_error("// note\n{}") == R"(line 1, column 1: expected "{", found "/"; )"
                                     "JSON has no comments, and in text they start with #");
  CHECK(json_error("```json\n{}") == R"(line 1, column 1: expected "{", found "`"; )"
                                     "was a Markdown code fence copied with it?");
  CHECK(json_error("") == "line 1, column 1: input is empty");
  CHECK(json_error("{\"aBool\": true,\n}") ==
        "line 1, column 15: no comma may follow the last item");
  CHECK(json_error("{'aBool': true}") ==
        R"(line 1, column 2: expected a name in double quotes, found the string "aBool")");
  CHECK(json_error(R"({"anInt32": "1.5"})") ==
        R"(line 1, column 13, in an_int32: expected an integer, found the string "1.5")");
  CHECK(json_error(R"({"aFloat": NaN})") ==
        R"(line 1, column 12, in a_float: expected a number, or "NaN", "Infinity" or "-Infinity" )"
        R"(in quotes, found "NaN")");
  CHECK(json_error("{\"aString\": \"caf\xe9 noir\"}") ==
        "line 1, column 17, in a_string: string is not valid UTF-8; "
        "was the file saved in another encoding?");
  CHECK(json_error("{}\n{}") ==
        R"(line 2, column 1: expected nothing after the message, found "{")");
}

TEST_CASE("a missing required field is named, unless allow_partial is set") {
  const std::string missing = R"(: required field "id" of acme.v2.Part is missing)";
  CHECK(text_error("parts { id: 1 }\nparts { }", proto2_type) ==
        "line 2, column 7, in parts[1].id" + missing);
  CHECK(text_error("part_by_name { key: 'a' }", proto2_type) ==
        R"(line 1, column 14, in part_by_name["a"].id)" + missing);
  const char* const json = R"({"pair": {"first": {"id": null}}})";
  CHECK(json_error(json, proto2_type) == "line 1, column 20, in pair.first.id" + missing);

  AnyMessage message(proto2_type);
  CHECK(message.parse(Form::json, json).status().code() == StatusCode::missing_required);
  ParseOptions options;
  options.allow_partial = true;
  REQUIRE(message.parse(Form::json, json, options).ok());
  CHECK(message.text() == "pair {\n  first {\n  }\n}\n");
}

TEST_CASE("input that is cut off anywhere inside its brackets is reported as truncated") {
  const std::string text = read_bytes(source_path("tests/formats/text/full3.txtpb"));
  JsonOptions compact;
  compact.compact = true;
  const std::string json = AnyMessage::from(Form::text, proto3_type, text).json(compact);
  const auto check_cuts = [](Form form, const std::string& input, std::size_t shortest) {
    for (std::size_t size = shortest; size < input.size(); ++size) {
      const ParseResult result = AnyMessage(proto3_type).parse(form, input.substr(0, size));
      INFO(result.explanation());
      REQUIRE(result.status().code() == StatusCode::truncated);
    }
  };
  check_cuts(Form::text, "children {" + text + '}', 1);
  check_cuts(Form::json, json, 0);
  check_cuts(Form::json, R"({"aString": "\ud83d\ude00", "aFloat": -1.5e+3, "leaf": null})", 0);
}

TEST_CASE("ignore_unknown skips and counts unknown fields and enum names in text") {
  AnyMessage message(proto3_type);
  const ParseResult result = message.parse(Form::text,
                                           R"(a: 1, b: -1.5e3f; c: "x" 'y' d: WORD e: -inf f: 0x1F
      g { h < i: [1, "]"] > j [{}, <k: []>] } l: [] [an.extension]: 1 99 { 1: 0x00000001 }
      lists { colors: [RED, PINK] } maps { by_fixed64 { key: 1 value: PINK m: 2 } } an_int32: 7)",
                                           ignoring_unknown());
  CHECK(result.explanation() == "");
  CHECK(result.ignored() == 13);
  CHECK(message.text() == "an_int32: 7\nlists {\n  colors: RED\n}\nmaps {\n}\n");
}

TEST_CASE("ignore_unknown skips and counts unknown fields and enum names in JSON") {
  AnyMessage message(proto2_type);
  const ParseResult result = message.parse(Form::json,
                                           R"({"a": [1, [-2.5e3, "]"], {}, []], "b": null,
      "c": {"d": {"e": [true, false]}, "f": "\""}, "switches": ["ON", "DIM", 7],
      "switchById": {"1": "DIM"}, "anInt32": 7})",
                                           ignoring_unknown());
  CHECK(result.explanation() == "");
  CHECK(result.ignored() == 6);
  CHECK(message.text() == "an_int32: 7\nswitches: ON\n");
}

TEST_CASE("what ignore_unknown skips must still be well formed") {
  for (const char* text : {"a 1",
                           "a:",
                           "a { b }",
                           "a { >",
                           "a: [1,]",
                           "a: [1 2]",
                           "a: [[1]]",
                           "a: 'open",
                           "a: 1x",
                           "a: -WORD",
                           "[a b]: 1"}) {
    INFO(std::string(text));
    CHECK(!AnyMessage(proto3_type).parse(Form::text, text, ignoring_unknown()).ok());
  }
  for (const std::string value :
       {"", "[1,]", "[1 2]", "[}", "{1: 2}", "{\"b\"}", "{\"b\": 1,}", "nil", "01", R"("\x")"}) {
    INFO(value);
    CHECK(!AnyMessage(proto3_type)
               .parse(Form::json, "{\"a\": " + value + '}', ignoring_unknown())
               .ok());
  }
}

}  // namespace
}  // namespace profwire::test
