// Sets that protoc would not write, given in the text format.
#include <string>

#include <doctest/doctest.h>
#include <profwire/dynamic/detail/any_type.hpp>
#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "support/files.hpp"
#include "support/programs.hpp"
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

// The fields of descriptor.proto that these tests set. Its enums are numbers here, so that they can
// have any value.
constexpr char descriptor_proto[] = R"(
  syntax = "proto2";
  message Features { optional int32 enum_type = 2; optional int32 utf8_validation = 4; }
  message FieldOptions { optional Features features = 21; }
  message EnumOptions { optional Features features = 7; }
  message MessageOptions { optional bool map_entry = 7; }
  message Named { optional string name = 1; optional int32 number = 2; }
  message Field {
    optional string name = 1; optional int32 number = 3; optional int32 label = 4;
    optional int32 type = 5; optional string type_name = 6; optional FieldOptions options = 8;
    optional int32 oneof_index = 9;
  }
  message Enum { optional string name = 1; repeated Named value = 2; optional EnumOptions options = 3; }
  message Message {
    optional string name = 1; repeated Field field = 2; repeated Message nested_type = 3;
    optional MessageOptions options = 7; repeated Named oneof_decl = 8;
  }
  message File {
    optional string name = 1; optional string package = 2; repeated Message message_type = 4;
    repeated Enum enum_type = 5; optional string syntax = 12; optional int32 edition = 14;
  }
  message Set { repeated File file = 1; })";

std::string error_of_set(const std::string& text) {
  static const std::string descriptors = protoc_set_of(descriptor_proto);
  detail::LoadedSchema schema;
  REQUIRE(schema.load(descriptors) == "");
  const detail::MessageDescriptor& type = *schema.find("Set");
  GrowingArena arena;
  void* const set = type.create(arena);
  REQUIRE(detail::parse_text(text, type, set, arena, {}).explanation() == "");
  std::string bytes;
  REQUIRE(detail::encode_as(type, set, bytes).ok());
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

TEST_CASE("what is no descriptor set is told how to make one" * NEEDS_PROTOC) {
  const auto told = [](const std::string& reason) {
    return "not a FileDescriptorSet (" + reason +
           "): make one with protoc --include_imports --descriptor_set_out=FILE.desc FILE.proto";
  };
  const std::string proto = read_bytes(source_path("tests/dynamic/edition2023.proto"));
  const std::string set = read_bytes(source_path("tests/dynamic/editions.desc"));
  CHECK(error_of_bytes("") == told("it is empty"));
  CHECK(doctest::String(error_of_bytes(proto).c_str()) ==
        doctest::Contains("make one with protoc"));
  CHECK(doctest::String(error_of_bytes("\n" + replaced(proto, "\n", "\r\n")).c_str()) ==
        doctest::Contains("make one with protoc"));
  CHECK(error_of_bytes(set.substr(0, 100)) == told(to_string(StatusCode::truncated)));
  CHECK(error_of_bytes(number_field(2, 1)) == told("it lists no files"));
  CHECK(error_of_set("file {}") == told("it lists a file with no name"));
  CHECK(error_of_bytes(payload_field(1, payload_field(4, nested_fields({3}, 100000)))) ==
        told(to_string(StatusCode::too_deep)));
  CHECK(error_of_bytes(repeat(payload_field(1, ""), 400'000)) ==
        told(to_string(StatusCode::memory_limit)));
}

TEST_CASE("only an import that a field needs must be there, before or after" * NEEDS_PROTOC) {
  const std::string user = R"(file { name: 'a.proto'
    message_type { name: 'M' field { name: 'f' number: 1 type: 11 type_name: '.b.B' } } })";
  const std::string used = "file { name: 'b.proto' package: 'b' message_type { name: 'B' } }";
  CHECK(error_of_set(user) ==
        "M.f has the type \".b.B\", which is not in the set: pass --include_imports to protoc");
  CHECK(error_of_set(user + used) == "");
  CHECK(error_of_set(used + user) == "");
  CHECK(error_of_bytes(
            payload_field(1, payload_field(1, "a.proto") + payload_field(3, "unused.proto"))) ==
        "");
}

TEST_CASE("a type may come twice only in an exact copy of its file" * NEEDS_PROTOC) {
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

TEST_CASE("options that come in several pieces are merged, as any message is") {
  const auto packed = [](std::uint64_t value) { return payload_field(8, number_field(2, value)); };
  const std::string field = payload_field(1, "f") + number_field(3, 1) + number_field(4, 3) +
                            number_field(5, 5) + packed(0) + packed(1) + payload_field(8, "");
  const std::string message = payload_field(1, "M") + payload_field(2, field);
  detail::LoadedSchema schema;
  REQUIRE(schema.load(payload_field(1, payload_field(1, "a.proto") + payload_field(4, message))) ==
          "");
  CHECK(schema.find("M")->fields[0].packed);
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

TEST_CASE("an unknown syntax, edition or feature is refused" * NEEDS_PROTOC) {
  for (const char* text :
       {"syntax: 'proto4'", "syntax: 'editions' edition: 1002", "syntax: 'editions'"}) {
    CHECK(doctest::String(error_of_file(text).c_str()) ==
          doctest::Contains(R"(the file "a.proto" is not of proto2, proto3)"));
  }
  CHECK(error_of_field("type: 9 options { features { utf8_validation: 1 } }") ==
        "M.f sets a feature to an unknown value");
}

TEST_CASE("names are identifiers, of bounded length, and are used once" * NEEDS_PROTOC) {
  const auto bad_name = [](const std::string& start) {
    return doctest::Contains(("is no identifier of up to 1,024 characters: \"" + start).c_str());
  };
  CHECK(doctest::String(error_of_message(R"(field { name: '\033[2J' })").c_str()) ==
        bad_name("?[2J"));
  CHECK(doctest::String(error_of_message("nested_type { name: '1st' }").c_str()) ==
        bad_name("1st"));
  CHECK(doctest::String(error_of_message("nested_type { name: 'a.b' }").c_str()) ==
        bad_name("a.b"));
  CHECK(doctest::String(error_of_message("oneof_decl {}").c_str()) == bad_name("\""));
  CHECK(doctest::String(error_of_file("enum_type { name: 'E' value { name: 'a b' } }").c_str()) ==
        bad_name("a b"));
  CHECK(doctest::String(
            error_of_message("oneof_decl { name: '" + repeat("a", 1025) + "' }").c_str()) ==
        bad_name("aaa"));
  CHECK(doctest::String(error_of_message("", "package: 'a..b'").c_str()) == bad_name("a..b"));
  CHECK(error_of_message("", "package: '" + repeat("a", 1018) + "'") == "");
  CHECK(doctest::String(error_of_message("", "package: '" + repeat("a", 1019) + "'").c_str()) ==
        bad_name("aaa"));
  CHECK(error_of_message("field { name: 'f' number: 1 } field { name: 'f' number: 2 }") ==
        R"(M uses the name "f" twice)");
  CHECK(error_of_file("enum_type { name: 'E' value { name: 'A' } value { name: 'A' } }") ==
        R"(E uses the name "A" twice)");
}

TEST_CASE("a field needs a legal number, label, type and oneof" * NEEDS_PROTOC) {
  CHECK(error_of_message("field { name: 'f' number: 1 } field { name: 'g' number: 1 }") ==
        "M has the number 1 twice, or may not have it");
  for (const std::string number : {"0", "-1", "19000", "536870912"}) {
    CHECK(error_of_message("field { name: 'f' number: " + number + " }") ==
          "M has the number " + number + " twice, or may not have it");
  }
  CHECK(error_of_field("") == "M.f has the unknown type 0");
  CHECK(error_of_field("type: 19") == "M.f has the unknown type 19");
  CHECK(error_of_field("type: 5 label: 4") == "M.f may not have the label 4");
  CHECK(doctest::String(error_of_field("type: 11 type_name: 'Other'").c_str()) ==
        doctest::Contains(R"(M.f has the type "Other", which is not in the set)"));
  CHECK(error_of_field("type: 11 type_name: '.E'") == "M.f takes E for a message");
  CHECK(error_of_field("type: 14 type_name: '.Other'") == "M.f takes Other for an enum");
  for (const std::string index : {"1", "-1"}) {
    CHECK(error_of_field("type: 5 oneof_index: " + index) ==
          "M.f is in a oneof that its message does not have");
  }
  CHECK(error_of_field("type: 5 label: 3 oneof_index: 0") == "M.f may not have the label 3");
}

TEST_CASE("an enum has a value for an unset field to read as" * NEEDS_PROTOC) {
  CHECK(error_of_file("enum_type { name: 'E' }") == "E is an enum with no values");
  CHECK(error_of_file("syntax: 'proto3' enum_type { name: 'E' value { name: 'A' number: 1 } }") ==
        "E is an open enum whose first value is not 0");
  CHECK(error_of_field("type: 14 type_name: '.E'", "syntax: 'proto3'") ==
        "M.f is a closed enum without presence");
  CHECK(error_of_map("type: 5", "number: 2 type: 14 type_name: '.E'") ==
        "M.f is a map of an enum whose first value is not 0");
}

TEST_CASE("a map's entry is a key and a value, and serves one map" * NEEDS_PROTOC) {
  const std::string value = "number: 2 type: 5";
  const std::string no_entries =
      " is a map, but no list of its own entries with a key (1) and a value (2)";
  CHECK(error_of_map("type: 5", value) == "");
  CHECK(error_of_map("type: 5", "number: 3 type: 5") == "M.f" + no_entries);
  for (const char* key :
       {"type: 1", "type: 2", "type: 12", "type: 11 type_name: '.M'", "type: 14 type_name: '.E'"}) {
    CHECK(error_of_map(key, value) == "M.f is a map whose key is no integer, bool or string");
  }
  for (const char* bad :
       {"number: 2 type: 5 label: 3", "number: 2 type: 11 type_name: '.M.Entry'"}) {
    CHECK(error_of_map("type: 5", bad) == "M.f is a map whose key or value is not a single value");
  }
  CHECK(error_of_map("type: 5", value, map_field("f", 1, 1)) == "M.f" + no_entries);
  CHECK(error_of_map("type: 5", value, map_field("f", 1) + map_field("g", 2)) ==
        "M.g" + no_entries);
}

}  // namespace
}  // namespace profwire::test
