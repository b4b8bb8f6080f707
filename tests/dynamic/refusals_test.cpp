// Sets that protoc would not write, given in the text format.
#include <string>

#include <doctest/doctest.h>
#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/formats/text.hpp>
#include <profwire/hosted/encode_to.hpp>

#include "support/files.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

std::string error_of_bytes(const std::string& set) {
  detail::LoadedSchema schema;
  std::string error = schema.load(set);
  if (!error.empty()) CHECK(schema.messages().empty());
  return error;
}

std::string error_of_set(const std::string& text) {
  Document<detail::loading::FileSet> set;
  const ParseResult parsed = parse_text(text, set);
  REQUIRE_MESSAGE(parsed.ok(), parsed.explanation());
  std::string bytes;
  REQUIRE(encode_to(*set, bytes).ok());
  return error_of_bytes(bytes);
}

std::string error_of_file(const std::string& text) {
  return error_of_set("file { name: 'a.proto' " + text + " }");
}

// Beside M stand E, which is closed and starts at 1, and Other.
std::string error_of_message(const std::string& text, const std::string& file_text = "") {
  return error_of_file(file_text + " message_type { name: 'M' " + text + " }" +
                       "message_type { name: 'Other' }" +
                       "enum_type { name: 'E' value { name: 'A' number: 1 }" +
                       "            options { features { enum_type: 2 } } }");
}

std::string error_of_field(const std::string& text, const std::string& file_text = "") {
  return error_of_message("oneof_decl { name: 'o' } field { name: 'f' number: 1 " + text + " }",
                          file_text);
}

std::string map_field(const std::string& name, int number, int label = 3) {
  return "field { name: '" + name + "' number: " + std::to_string(number) +
         " label: " + std::to_string(label) + " type: 11 type_name: '.M.Entry' }";
}

std::string error_of_map(const std::string& key, const std::string& value,
                         const std::string& fields = map_field("f", 1)) {
  return error_of_message(fields + "nested_type { name: 'Entry' options { map_entry: true }" +
                          "field { name: 'key' number: 1 " + key + "} field { name: 'value' " +
                          value + "} }");
}

TEST_CASE("what is no descriptor set is told how to make one") {
  const auto told = [](const std::string& reason) {
    return "not a FileDescriptorSet (" + reason +
           "): make one with protoc --include_imports --descriptor_set_out=FILE.desc FILE.proto";
  };
  const std::string proto = read_bytes(source_path("tests/dynamic/edition2023.proto"));
  const std::string set = read_bytes(source_path("tests/dynamic/editions.desc"));
  CHECK(error_of_bytes("") == told("it is empty"));
  CHECK(error_of_bytes(proto) == told("it is text, such as a .proto file"));
  CHECK(error_of_bytes("\n" + replaced(proto, "\n", "\r\n")) == error_of_bytes(proto));
  CHECK(error_of_bytes(set.substr(0, 100)) == told(to_string(StatusCode::truncated)));
  CHECK(error_of_bytes(number_field(2, 1)) == told("it lists no files"));
  CHECK(error_of_set("file {}") == told("it lists a file with no name"));
  CHECK(error_of_bytes(payload_field(1, payload_field(4, nested_fields({3}, 100000)))) ==
        told(to_string(StatusCode::too_deep)));
}

TEST_CASE("only an import that a field needs must be there, before or after") {
  const std::string user = R"(file { name: 'a.proto'
    message_type { name: 'M' field { name: 'f' number: 1 type: 11 type_name: '.b.B' } } })";
  const std::string used = "file { name: 'b.proto' package: 'b' message_type { name: 'B' } }";
  CHECK(error_of_set(user) ==
        "M.f has the type \"b.B\", which is not in the set: pass --include_imports to protoc");
  CHECK(error_of_set(user + used) == "");
  CHECK(error_of_set(used + user) == "");
  CHECK(error_of_bytes(
            payload_field(1, payload_field(1, "a.proto") + payload_field(3, "unused.proto"))) ==
        "");
}

TEST_CASE("a type may come twice only in an exact copy of its file") {
  const auto file = [](const std::string& name, const std::string& type) {
    return "file { name: '" + name +
           "' message_type { name: 'M' field { name: 'f' number: 1 type: " + type + "} } }";
  };
  const std::string advice = ": make the set with one run of protoc";
  CHECK(error_of_set(file("a", "5") + "file { name: 'b' }" + file("a", "5")) == "");
  CHECK(error_of_set(file("a", "5") + file("a", "17")) ==
        R"(M has two definitions, in "a" and in "a")" + advice);
  CHECK(error_of_set(file("a", "5") + file("b", "5")) ==
        R"(M has two definitions, in "a" and in "b")" + advice);
  CHECK(error_of_message("", "message_type { name: 'E' }") ==
        R"(E has two definitions, in "a.proto" and in "a.proto")" + advice);
}

TEST_CASE("fields with one name in JSON are known, also where the set leaves out json_name") {
  const auto field = [](const char* name, std::uint64_t number) {
    return payload_field(2, payload_field(1, name) + number_field(3, number) + number_field(5, 5));
  };
  const std::string message =
      payload_field(1, "M") + field("a_b", 1) + field("ab", 2) + field("aB", 3);
  detail::LoadedSchema schema;
  REQUIRE(schema.load(payload_field(1, payload_field(1, "a.proto") + payload_field(4, message))) ==
          "");
  for (const detail::FieldDescriptor& loaded : schema.find("M")->fields) {
    CHECK(loaded.shares_json_name == (loaded.name != "ab"));
  }
}

TEST_CASE("an unknown syntax, edition or feature is refused by name") {
  const std::string known = ", and only proto2, proto3, 2023 and 2024 are known";
  CHECK(error_of_file("syntax: 'proto4'") ==
        R"(the file "a.proto" has the unknown syntax "proto4")");
  CHECK(error_of_file("syntax: 'editions' edition: 1002") ==
        R"(the file "a.proto" is of edition 2026)" + known);
  CHECK(error_of_file("syntax: 'editions' edition: 9999") ==
        R"(the file "a.proto" is of edition number 9999)" + known);
  CHECK(error_of_field("type: 9 options { features { utf8_validation: 1 } }") ==
        "M.f sets a feature to an unknown value");
}

TEST_CASE("names are identifiers, of bounded length, and are used once") {
  CHECK(error_of_message(R"(field { name: '\033[2J' })") ==
        R"(M has a name that is no identifier: "?[2J")");
  CHECK(error_of_message("nested_type { name: '1st' }") ==
        R"(M has a name that is no identifier: "1st")");
  CHECK(error_of_message("oneof_decl {}") == R"(M has a name that is no identifier: "")");
  CHECK(error_of_file("enum_type { name: 'E' value { name: 'a b' } }") ==
        R"(E has a name that is no identifier: "a b")");
  CHECK(error_of_message("oneof_decl { name: '" + repeat("a", 1025) + "' }") ==
        "M has a name of over 1,024 characters");
  CHECK(error_of_file("package: 'a..b'") ==
        R"(the file "a.proto" has a package whose name is not valid: "a..b")");
  CHECK(error_of_message("", "package: '" + repeat("a", 1018) + "'") == "");
  CHECK(error_of_message("", "package: '" + repeat("a", 1019) + "'") ==
        R"(the file "a.proto" has a type whose full name is longer than 1,024 characters)");
  CHECK(error_of_message("field { name: 'f' number: 1 } field { name: 'f' number: 2 }") ==
        R"(M uses the name "f" twice)");
  CHECK(error_of_file("enum_type { name: 'E' value { name: 'A' } value { name: 'A' } }") ==
        R"(E uses the name "A" twice)");
}

TEST_CASE("a field needs a legal number, label, type and oneof") {
  CHECK(error_of_message("field { name: 'f' number: 1 } field { name: 'g' number: 1 }") ==
        "M uses the number 1 twice");
  for (const std::string number : {"0", "-1", "19000", "536870912"}) {
    CHECK(error_of_message("field { name: 'f' number: " + number + " }") ==
          "M.f has the number " + number + ", which no field may have");
  }
  CHECK(error_of_field("") == "M.f has the unknown type 0");
  CHECK(error_of_field("type: 19") == "M.f has the unknown type 19");
  CHECK(error_of_field("type: 5 label: 4") == "M.f has the unknown label 4");
  CHECK(error_of_field("type: 11 type_name: 'Other'") ==
        R"(M.f names its type as "Other", and not in full with a leading dot)");
  CHECK(error_of_field("type: 11 type_name: '.E'") == "M.f takes E for a message");
  CHECK(error_of_field("type: 14 type_name: '.Other'") == "M.f takes Other for an enum");
  for (const std::string index : {"1", "-1"}) {
    CHECK(error_of_field("type: 5 oneof_index: " + index) ==
          "M.f is in a oneof that its message does not have");
  }
  CHECK(error_of_field("type: 5 label: 3 oneof_index: 0") ==
        "M.f is repeated or required in a oneof");
}

TEST_CASE("an enum has a value for an unset field to read as") {
  CHECK(error_of_file("enum_type { name: 'E' }") == "E is an enum with no values");
  CHECK(error_of_file("syntax: 'proto3' enum_type { name: 'E' value { name: 'A' number: 1 } }") ==
        "E is an open enum whose first value is not 0");
  CHECK(error_of_field("type: 14 type_name: '.E'", "syntax: 'proto3'") ==
        "M.f is a closed enum without presence");
  CHECK(error_of_map("type: 5", "number: 2 type: 14 type_name: '.E'") ==
        "M.f is a map of an enum whose first value is not 0");
}

TEST_CASE("a map's entry is a key and a value, and serves one map") {
  const std::string value = "number: 2 type: 5";
  CHECK(error_of_map("type: 5", value) == "");
  CHECK(error_of_map("type: 5", "number: 3 type: 5") ==
        "M.f is a map whose entry is not a key (1) and a value (2)");
  for (const char* key :
       {"type: 1", "type: 2", "type: 12", "type: 11 type_name: '.M'", "type: 14 type_name: '.E'"}) {
    CHECK(error_of_map(key, value) == "M.f is a map whose key is no integer, bool or string");
  }
  for (const char* bad :
       {"number: 2 type: 5 label: 3", "number: 2 type: 11 type_name: '.M.Entry'"}) {
    CHECK(error_of_map("type: 5", bad) == "M.f is a map whose key or value is not a single value");
  }
  CHECK(error_of_map("type: 5", value, map_field("f", 1, 1)) ==
        "M.f holds a map's entry, but is not repeated");
  CHECK(error_of_map("type: 5", value, map_field("f", 1) + map_field("g", 2)) ==
        "M.g holds the entries of another map");
}

}  // namespace
}  // namespace profwire::test
