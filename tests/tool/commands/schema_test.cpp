// With --schema, `convert` and `check` take any message, and agree with protoc.
#include <string>
#include <utility>

#include "support/wire_bytes.hpp"
#include "tool/commands/fleet.hpp"

namespace profwire::test {
namespace schema {
namespace {

using doctest::Contains;

std::string note_of(const std::string& text) { return fleet_protoc("--encode=fleet.Note", text); }

TEST_CASE("a message of a set converts as protoc converts it" * NEEDS_PROTOC) {
  const std::pair<std::string, std::string> messages[] = {
      {"acme.v3.Everything",
       R"(a_double: 0.1 a_float: -inf an_int64: -9 a_uint64: 18446744073709551615 a_bool: true
          a_string: "\303\251\n" some_bytes: "\000\377" a_sint32: -3 an_sfixed64: -4 color: 77
          optional_int32: 0 empty {} chosen_leaf { id: 1 } flag_float: 0 last_leaf { label: "z" }
          lists { floats: [1.5, 1e30] colors: [RED, CRIMSON] unpacked_sint32s: [-1, 1] leaves {} }
          maps { by_int32 { key: -1 value: 0 } by_int32 { key: 4 value: 5 }
                 by_string { key: "k" value { children { chosen_text: "" } } } })"},
      {"acme.v2.Everything",
       R"(an_int32: 0 a_switch: BROKEN defaults { level: HIGH } pair { first { id: 1 } }
          int32s: [1, 2] packed_levels: [LOW, HIGH] chosen_number: 42 far_switch: ON
          part_by_name { key: "a" value { id: 2 } } switch_by_id { key: 3 value: OFF })"},
      {"acme.v3.Empty", ""},
  };
  for (const auto& [type, text] : messages) {
    const std::string convert = "convert in --type " + type + " --to ";
    const std::string binary = fleet_protoc("--encode=" + type, text);
    CHECK(fleet_output(convert + "binary", text) == binary);
    CHECK(fleet_output(convert + "binary", binary) == binary);
    CHECK(fleet_output(convert + "text", binary) == fleet_protoc("--decode=" + type, binary));
    CHECK(fleet_output(convert + "binary", fleet_output(convert + "json", binary)) == binary);

    const std::string newer = binary + number_field(900, 1) + payload_field(901, binary);
    const Outcome shown = run_with_fleet(convert + "text", newer);
    CHECK(shown.out == fleet_protoc("--decode=" + type, newer));
    CHECK(searchable(shown.err) == Contains("2 unknown fields"));
    CHECK(fleet_output(convert + "binary", newer) == newer);
  }
}

TEST_CASE("the well-known types are plain messages in text, as for protoc" * NEEDS_PROTOC) {
  const std::string expanded = R"(any { [type.googleapis.com/fleet.Upload] { device: "d" } })";
  const std::string binary = note_of("times { seconds: 1 } value { null_value: 0 } " + expanded);
  const std::string text = fleet_protoc("--decode=fleet.Note", binary);
  CHECK(fleet_output("convert in --type Note --to text", binary) == text);
  CHECK(fleet_output("convert in --type Note --to binary", text) == binary);
  CHECK(fleet_error("top in --type Note", expanded) ==
        Contains("in any: an expanded google.protobuf.Any is not read"));
}

TEST_CASE("groups and extensions are never lost in silence" * NEEDS_PROTOC) {
  const std::string convert = "convert in --type Legacy --to ";
  const std::string binary =
      fleet_protoc("--encode=fleet.Legacy", "id: 1 Extra { size: 2 } [fleet.rank]: 3");
  CHECK(fleet_output(convert + "binary", binary) == binary);
  CHECK(fleet_error(convert + "text", binary, 0) == Contains("shows 2 unknown fields by number"));
  CHECK(fleet_error(convert + "json", binary, 0) == Contains("leaves out 2 unknown fields"));
  CHECK(fleet_error(convert + "binary", "id: 1 Extra { size: 2 }") == Contains("\"Extra\""));
  CHECK(fleet_error(convert + "binary", "[fleet.rank]: 3") == Contains("is an extension"));
}

// The JSON is what libprotobuf's MessageToJsonString gives.
TEST_CASE("JSON has json_name, and the forms of times and wrappers" * NEEDS_PROTOC) {
  const std::pair<const char*, std::string> forms[] = {
      {R"(old_name: "x" left: 1 right: 2)", R"({"new \"name\"":"x","right":1,"left":2})"},
      {"times {} times { seconds: -62135596800 } times { seconds: 253402300799 nanos: 999999999 }",
       R"({"times":["1970-01-01T00:00:00Z","0001-01-01T00:00:00Z","9999-12-31T23:59:59.999999999Z"]})"},
      {"times { seconds: 951868799 nanos: 21000000 } times { seconds: -2203891200 nanos: 1000 }",
       R"({"times":["2000-02-29T23:59:59.021Z","1900-03-01T00:00:00.000001Z"]})"},
      {"spans {} spans { nanos: -500000000 } spans { seconds: 315576000000 nanos: 1 }",
       R"({"spans":["0s","-0.500s","315576000000.000000001s"]})"},
      {R"(count {} labels { key: "a" value { value: "b" } })",
       R"({"count":"0","labels":{"a":"b"}})"},
  };
  for (const auto& [text, json] : forms) {
    const std::string binary = note_of(text);
    CHECK(fleet_output("convert in --type Note --to json --delimited", with_length(binary)) ==
          json + '\n');
    CHECK(fleet_output("convert in --type Note --to binary", json) == binary);
  }
  CHECK(fleet_output("convert in --type Note --to binary",
                     R"({"old_name": "x", "count": null, "any": null, "spans": ["-1.5s"], "times":
                         ["1970-01-01T05:30:00.5+05:30", "1969-12-31T16:00:01-08:00"]})") ==
        note_of(R"(old_name: "x" spans { seconds: -1 nanos: -500000000 }
                   times { nanos: 500000000 } times { seconds: 1 })"));
}

TEST_CASE("a time that its type may not have is an error in JSON" * NEEDS_PROTOC) {
  for (const std::string time : {R"("1900-02-29T00:00:00Z")",
                                 R"("2026-13-01T00:00:00Z")",
                                 R"("2026-01-01T00:00:00")",
                                 R"("2026-01-01T00:00:00.0123456789Z")",
                                 R"("0001-01-01T00:00:00+01:00")",
                                 R"({"seconds": 1})"}) {
    CHECK(fleet_error("convert in --type Note --to text", R"({"times": [)" + time + "]}") ==
          Contains("in times[0]: expected a Timestamp"));
  }
  for (const std::string span : {"1", "s", "1.s", "315576000001s", "99999999999999999999s"}) {
    CHECK(fleet_error("convert in --type Note --to text", R"({"spans": [")" + span + "\"]}") ==
          Contains("in spans[0]: expected a Duration"));
  }
  for (const char* const text : {"times { nanos: -1 }",
                                 "times { seconds: 253402300800 }",
                                 "spans { seconds: 1 nanos: -1 }"}) {
    CHECK(fleet_error("convert in --type Note --to json", text) == Contains("out of range"));
  }
}

TEST_CASE("the other special forms of JSON are refused by name" * NEEDS_PROTOC) {
  const struct {
    const char* type;
    const char* text;
    const char* json;
  } refused[] = {
      {"in any: google.protobuf.Any", "any {}", R"({"any": {}})"},
      {"in object: google.protobuf.Struct", "object {}", R"({"object": {"fields": {}}})"},
      {"in value: google.protobuf.Value", "value {}", R"({"value": null})"},
      {"in list: google.protobuf.ListValue", "list {}", R"({"list": []})"},
      {"in nothing: google.protobuf.NullValue", "nothing: 0", R"({"nothing": null})"},
      {"in mask: google.protobuf.FieldMask", "mask {}", R"({"mask": "a"})"},
  };
  for (const auto& [type, text, json] : refused) {
    CHECK(fleet_error("convert in --type Note --to json", text) == Contains(type));
    CHECK(run_with_fleet("convert in --type Note --to json", text).out.empty());
    CHECK(fleet_error("convert in --type Note --to text", json) == Contains(type));
  }
  CHECK(fleet_error("convert in --type Duration --to json", "seconds: 1") == Contains("special"));
  CHECK(fleet_error("convert in --type Struct --to text", "{}") == Contains("special"));
}

TEST_CASE("fields with one name in JSON are refused, in and out" * NEEDS_PROTOC) {
  const std::string convert = "convert in --type Legacy --to ";
  const char* const cause = "another field has the same name in JSON";
  CHECK(fleet_error(convert + "json", "run_id: 1") == Contains(cause));
  CHECK(fleet_error(convert + "json", "runId: 1") == Contains(cause));
  CHECK(fleet_error(convert + "text", R"({"runId": 1})") == Contains(cause));
  CHECK(fleet_output(convert + "json", "id: 1") == "{\n  \"id\": 1\n}\n");
}

TEST_CASE("an error in a message of a set names the field" * NEEDS_PROTOC) {
  const std::string leaf = payload_field(2, "label");
  const std::string whole = payload_field(32, payload_field(17, "") + payload_field(17, leaf));
  CHECK(fleet_error("convert in --type v3.Everything --to text",
                    whole.substr(0, whole.size() - 1)) == Contains("in lists.leaves[1].label"));
  CHECK(fleet_error("convert in --type v2.Everything --to text", payload_field(21, leaf)) ==
        Contains("in part.id"));
  CHECK(fleet_error("convert in --type Leaf --to text", payload_field(1, leaf) + leaf, 0) ==
        Contains("in (field 1): the field has another wire type"));
}

TEST_CASE("a type that the set does not settle is bad usage" * NEEDS_PROTOC) {
  CHECK(fleet_error("check in", "", 2) == Contains("--schema needs --type"));
  CHECK(fleet_error("check in --type fleet.Uplaod", "", 2) ==
        Contains("\n  fleet.Note\n  fleet.Upload\n"));
  CHECK(fleet_error("check in --type Everything", "", 2) == Contains("acme.v2.Everything"));
  CHECK(fleet_output("check in --type .fleet.Upload", "device: 'd'") ==
        "in: fleet.Upload, text, 11 bytes, depth 0, 0 unknown fields\n");
  CHECK(error_of("check in --type fleet.Upload", "", 2) == Contains("needs --schema"));
}

TEST_CASE("a file that is no whole set is an error that names it" * NEEDS_PROTOC) {
  const std::string line = "check - --type Upload --schema in";
  CHECK(error_of(line, read_bytes(source_path("tests/tool/commands/fleet.proto"))) ==
        Contains("--descriptor_set_out"));
  CHECK(error_of(line, fleet_protoc("--descriptor_set_out=/dev/stdout")) ==
        Contains("--include_imports"));
  CHECK(error_of(line, fleet_set().substr(0, fleet_set().size() - 1)) == Contains("error: in: "));
  CHECK(error_of(line, "") == Contains("error: in: "));
  CHECK(error_of(line + "_vain") == Contains("in_vain: No such file"));
  CHECK(fleet_error("convert in --type Upload --to text -o set", "") ==
        Contains("-o names this input"));
}

}  // namespace
}  // namespace schema
}  // namespace profwire::test
