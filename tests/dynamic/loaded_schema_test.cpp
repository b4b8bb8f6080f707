// Types that were loaded from a descriptor set read and write what protoc does. The differential
// tests also run on them.
#include <string>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <profwire/dynamic/detail/any_type.hpp>
#include <profwire/dynamic/detail/loaded_schema.hpp>
#include <profwire/formats/detail/erased.hpp>
#include <profwire/hosted/growing_arena.hpp>

#include "support/files.hpp"
#include "support/hex.hpp"
#include "support/programs.hpp"
#include "support/text.hpp"
#include "support/wire_bytes.hpp"

namespace profwire::test {
namespace {

using detail::LoadedSchema;

LoadedSchema loaded(const std::string& set) {
  LoadedSchema schema;
  REQUIRE(schema.load(set) == "");
  return schema;
}

std::string editions_set() { return read_bytes(source_path("tests/dynamic/editions.desc")); }

const detail::MessageDescriptor& type_in(const LoadedSchema& schema, const std::string& name) {
  const detail::MessageDescriptor* const type = schema.find(name);
  REQUIRE(type != nullptr);
  return *type;
}

class LoadedMessage {
 public:
  LoadedMessage(const LoadedSchema& schema, const std::string& name)
      : type_(type_in(schema, name)), message_(type_.create(arena_)) {}

  Status decode(const std::string& input, DecodeOptions options = {}) {
    options.copy_strings = true;
    return detail::decode_as(type_, input, message_, arena_, options);
  }
  Status parse(const std::string& text) {
    return detail::parse_text(text, type_, message_, arena_, {}).status();
  }
  std::string encoded(const EncodeOptions& options = {}) const {
    std::string bytes;
    REQUIRE(detail::encode_as(type_, message_, bytes, options).ok());
    return bytes;
  }
  std::string text() const { return detail::to_text(type_, message_, {}); }
  bool has_unknown_fields() const { return !type_.unknown_fields(message_).empty(); }

 private:
  const detail::MessageDescriptor& type_;
  GrowingArena arena_;
  void* message_;
};

void check_files(const std::vector<CorpusFile>& files, const LoadedSchema& today,
                 const LoadedSchema& legacy) {
  for (const CorpusFile& file : files) {
    INFO(file.name);
    LoadedMessage message(today.find(file.type) != nullptr ? today : legacy, file.type);
    const std::string bytes = read_bytes(file.path);
    DecodeOptions reading;
    EncodeOptions writing;
    reading.max_depth = writing.max_depth = file.depth;
    REQUIRE(message.decode(bytes, reading).ok());
    CHECK(!message.has_unknown_fields());
    CHECK((message.encoded(writing) == bytes));
    if (has_protoc() && file.libprotobuf_reads && bytes.size() < 30000) {
      CHECK((message.text() == protoc_decode(file.type, bytes)));
    }
  }
}

TEST_CASE("the samples come back byte for byte, and print as protoc prints them" * NEEDS_PROTOC) {
  check_files(sample_files(),
              loaded(protoc_set_with("")),
              loaded(protoc_set_with("tensorflow.tfprof.OpLog")));
}

TEST_CASE("so does the corpus, through the reference's sets" * NEEDS_SHARED_DIR) {
  check_files(shared_files(),
              loaded(read_bytes(shared_path("reference/schemas.desc"))),
              loaded(read_bytes(shared_path("reference/tfprof_log_legacy.desc"))));
}

TEST_CASE("two sets that share an import may be joined" * NEEDS_PROTOC) {
  const auto set_of = [](const std::string& name) {
    return protoc_set_of("syntax = 'proto3'; import 'every_feature3.proto'; message " + name +
                         " { acme.v3.Leaf leaf = 1; }");
  };
  const LoadedSchema schema = loaded(set_of("A") + set_of("B"));
  for (const char* name : {"A", "B"}) {
    REQUIRE(schema.find(name) != nullptr);
    CHECK(&schema.find(name)->fields[0].message_type() == schema.find("acme.v3.Leaf"));
  }
}

TEST_CASE("editions are read, printed and written as by protoc 35") {
  const LoadedSchema schema = loaded(editions_set());
  for (const std::vector<std::string>& row :
       read_table(source_path("tests/dynamic/editions.tsv"))) {
    INFO(row[0], " ", row[1]);
    LoadedMessage message(schema, row[0]);
    REQUIRE(message.decode(from_hex(row[1])).ok() == (row[2] != "reject"));
    if (row[2] == "reject") continue;
    const std::string text = row[2] == "-" ? "" : replaced(row[2], "|", "\n") + "\n";
    CHECK(message.text() == text);
    if (message.has_unknown_fields()) continue;  // which no parser of text takes
    CHECK(to_hex(message.encoded()) == squeezed(row[3]));
    REQUIRE(message.parse(text).ok());
    CHECK(to_hex(message.encoded()) == squeezed(row[3]));
  }
}

TEST_CASE("an edition's required fields and UTF-8 are checked field by field, in text too") {
  const LoadedSchema schema = loaded(editions_set());
  for (const char* type : {"e23.All", "e24.All"}) {
    LoadedMessage message(schema, type);
    CHECK(message.decode(from_hex("6200")).code() == StatusCode::missing_required);
    CHECK(message.parse("needs {}").code() == StatusCode::missing_required);
    CHECK(message.parse(R"(checked: "\377")").code() == StatusCode::invalid_utf8);
    CHECK(message.parse(R"(checked_map { value: "\377" })").code() == StatusCode::invalid_utf8);
  }
}

TEST_CASE("a delimited field stays an unknown field") {
  const LoadedSchema schema = loaded(editions_set());
  for (const char* type : {"e23.All", "e24.All"}) {
    LoadedMessage message(schema, type);
    REQUIRE(message.decode(from_hex("5b 0801 5c")).ok());
    CHECK(message.text() == "11 {\n  1: 1\n}\n");
    CHECK(to_hex(message.encoded()) == "5b08015c");
  }
}

TEST_CASE("groups and extensions stay unknown fields" * NEEDS_PROTOC) {
  const LoadedSchema schema = loaded(protoc_set_of(R"(
    syntax = "proto2";
    message M {
      optional group G = 1 { optional int32 x = 2; }
      optional int32 y = 3;
      extensions 10 to 20;
    }
    extend M { optional int32 z = 10; })"));
  LoadedMessage message(schema, "M");
  REQUIRE(message.decode(from_hex("0b 1005 0c 1806 5007")).ok());
  CHECK(message.text() == "y: 6\n1 {\n  2: 5\n}\n10: 7\n");
}

TEST_CASE("a message has up to 5,461 fields, whatever their numbers" * NEEDS_PROTOC) {
  const auto with_fields = [](std::uint32_t count) {
    std::string proto = "syntax = 'proto3'; message M {";
    for (std::uint32_t i = 0; i != count; ++i) {
      proto += "repeated M f" + std::to_string(i) + " = " + std::to_string(536870911 - i) + ";";
    }
    return protoc_set_of(proto + "}");
  };
  const LoadedSchema schema = loaded(with_fields(5461));
  LoadedMessage message(schema, "M");
  REQUIRE(message.decode(payload_field(536870911, payload_field(536870911 - 5460, ""))).ok());
  CHECK(message.text() == "f0 {\n  f5460 {\n  }\n}\n");
  CHECK(LoadedSchema().load(with_fields(5462)) == "M has more than 5,461 fields");
}

TEST_CASE("a schema outlives its input, survives a move, and lists no entries of maps") {
  std::string set = editions_set() + editions_set();
  LoadedSchema first = loaded(set);
  const detail::MessageDescriptor* const type = first.find("e24.All");
  set.assign(set.size(), '\0');
  const LoadedSchema second = std::move(first);
  CHECK(second.find("e24.All") == type);
  CHECK(&type->find(13)->message_type() == type);
  std::string names;
  for (const detail::MessageDescriptor* each : second.messages()) {
    names.append(each->full_name).append(":").append(each->fields[0].name).append(" ");
  }
  CHECK(names == "e23.All:explicit_number e23.Needs:id e23.Note:text e24.All:explicit_number ");
  CHECK(second.find("e23.All.CheckedMapEntry") == nullptr);
  CHECK(second.find("e23.Open") == nullptr);
}

}  // namespace
}  // namespace profwire::test
